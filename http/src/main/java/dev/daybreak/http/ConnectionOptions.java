package dev.daybreak.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How a source, an engine or a channel is reached inside a company's network.
 *
 * @param trust null to trust only the authorities that Java does
 * @param headers added to every request
 */
public record ConnectionOptions(
    @Nullable SSLContext trust, @Nullable Proxy proxy, Map<String, String> headers) {
  /** The keys that {@link #read} reads. */
  public static final String KEYS = "ca_file proxy headers";

  public static final ConnectionOptions NONE = new ConnectionOptions(null, null, Map.of());

  private static final Pattern PROXY =
      Pattern.compile("(?i)(?:http://)?(?:(.+)@)?([\\w.-]+|\\[[\\p{XDigit}:]+]):(\\d{1,5})/?");

  /** An HTTP proxy. The user name and password are empty if it asks for none. */
  public record Proxy(String host, int port, String user, String password) {
    String authorization() {
      return user.isEmpty()
          ? ""
          : "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  public static ConnectionOptions read(YamlValue keys, Secrets secrets) {
    Map<String, String> headers = new HashMap<>();
    keys.get("headers")
        .entries()
        .forEach(
            (name, value) -> {
              if (!name.matches("[\\w-]+")
                  || name.matches("(?i)host|connection|content-length|expect|upgrade")) {
                throw value.error(ConfigPhrase.HEADER_NOT_ALLOWED.text(Text.quote(name)));
              }
              headers.put(name, secrets.header(value));
            });
    YamlValue file = keys.get("ca_file");
    YamlValue proxy = keys.get("proxy");
    String address = secrets.text(proxy, "made-up.invalid:3128");
    Path certificates = file.present() ? file.path() : null;
    return new ConnectionOptions(
        certificates == null ? null : file.parse(name -> trusting(certificates)),
        proxy.optional(written -> proxy(address)),
        headers);
  }

  public static Proxy proxy(String address) {
    Matcher parts = PROXY.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(3)) > 65_535) {
      throw new BadInputException(ConfigPhrase.BAD_PROXY.text());
    }
    String[] account = Objects.requireNonNullElse(parts.group(1), "").split(":", 2);
    return new Proxy(
        parts.group(2),
        Integer.parseInt(parts.group(3)),
        account[0],
        account.length > 1 ? account[1] : "");
  }

  /** Trusts the authorities in a PEM file, as well as Java's own. */
  public static SSLContext trusting(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      List<Certificate> authorities =
          new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(in));
      if (authorities.isEmpty()) {
        throw notCertificates(file);
      }
      TrustManagerFactory managers =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init((KeyStore) null);
      authorities.addAll(
          List.of(((X509TrustManager) managers.getTrustManagers()[0]).getAcceptedIssuers()));
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (int i = 0; i < authorities.size(); i++) {
        store.setCertificateEntry("authority " + i, authorities.get(i));
      }
      managers.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context;
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    } catch (GeneralSecurityException e) {
      throw notCertificates(file);
    }
  }

  private static BadInputException notCertificates(Path file) {
    return new BadInputException(ConfigPhrase.NOT_CERTIFICATES.text(file));
  }

  public ConnectionOptions withoutHeaders() {
    return new ConnectionOptions(trust, proxy, Map.of());
  }

  /** A header may be a secret. */
  @Override
  public String toString() {
    return "connection options";
  }
}
