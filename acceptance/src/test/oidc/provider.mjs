// An OpenID provider on loopback. Its arguments are its port and Daybreak's address.
// Any password is accepted. A login is its groups joined by "+", and some logins get a spoilt ID token.
import {generateKeyPairSync, sign} from "node:crypto";
import Provider from "oidc-provider";

const [port, daybreak] = process.argv.slice(2);
const newKey = () => generateKeyPairSync("rsa", {modulusLength: 2048}).privateKey;
const key = newKey();
const now = () => Math.floor(Date.now() / 1000);
const spoilt = {
  "wrong-audience": () => ({aud: "another-app"}),
  "wrong-issuer": () => ({iss: "https://login.example.com"}),
  "wrong-nonce": () => ({nonce: "from-another-sign-in"}),
  "expired": () => ({iat: now() - 7200, exp: now() - 3600}),
  "wrong-key": () => ({}),
};

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{client_id: "daybreak", client_secret: "s3cret+/&", redirect_uris: [`${daybreak}/sso/callback`]}],
  jwks: {keys: [key.export({format: "jwk"})]},
  claims: {email: ["email", "email_verified"], profile: ["groups"]},
  findAccount: (context, sub) => ({
    accountId: sub,
    claims: () => ({sub, email: "banker@example.com", email_verified: sub.includes("verified"), groups: sub.split("+")}),
  }),
});

let lastCallback = "";
provider.use(async (context, next) => {
  if (context.path === "/last-callback") {
    context.body = lastCallback;
    return;
  }
  await next();
  if (context.response.get("location")?.startsWith(daybreak)) {
    lastCallback = context.response.get("location");
  }
  if (context.body?.id_token) {
    const [header, payload] = context.body.id_token.split(".");
    const claims = JSON.parse(Buffer.from(payload, "base64url"));
    const fault = claims.sub.split("+").find(part => part in spoilt);
    if (fault) {
      const signed = `${header}.${Buffer.from(JSON.stringify({...claims, ...spoilt[fault]()})).toString("base64url")}`;
      context.body.id_token = `${signed}.${sign("sha256", Buffer.from(signed), fault === "wrong-key" ? newKey() : key).toString("base64url")}`;
    }
  }
});
provider.listen(Number(port), "127.0.0.1", () => console.log("listening"));
