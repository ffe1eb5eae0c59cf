package dev.daybreak.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.core.chat.Conversation;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.text.Language;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.command.Asker;
import dev.daybreak.watch.outbox.SignedLinks;
import dev.daybreak.watch.scan.Hold;
import dev.daybreak.web.page.Frame;
import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The second port: chat callbacks and signed links, and nothing else, so that it alone needs
 * exposing. It knows no token, and tells nothing to whoever lacks a signature.
 */
public final class PublicPort implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("daybreak");
  private static final int LARGEST_BODY = 256 << 10;
  private static final String USED = "link";

  private final Backend backend;
  private final SignedLinks links;
  private final Function<String, @Nullable Conversation> conversations;
  private final Supplier<String> publicUrl;
  private final ExecutorService replies;
  private final Javalin javalin;

  /** The {@code conversations} are by their channel's name. */
  public PublicPort(
      Backend backend,
      SignedLinks links,
      Function<String, @Nullable Conversation> conversations,
      Supplier<String> publicUrl,
      String host,
      int port) {
    this.backend = backend;
    this.links = links;
    replies =
        backend
            .probe()
            .executor(
                "commands",
                Executors.newFixedThreadPool(
                    4,
                    work -> {
                      Thread thread = new Thread(work, "command");
                      thread.setDaemon(true);
                      return thread;
                    }));
    this.conversations = conversations;
    this.publicUrl = publicUrl;
    javalin =
        Api.listen(
            host,
            port,
            LARGEST_BODY + Bodies.AWAITED,
            routes -> {
              routes.before(
                  request ->
                      request
                          .header("Cache-Control", "no-store")
                          .header("X-Content-Type-Options", "nosniff")
                          .header("Referrer-Policy", "no-referrer")
                          .header(
                              "Content-Security-Policy",
                              "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"));
              routes.get("/chat/{channel}", this::callback);
              routes.post("/chat/{channel}", this::callback);
              routes.get("/link/{token}", request -> link(request, false));
              routes.post("/link/{token}", request -> link(request, true));
              routes.exception(
                  Exception.class,
                  (e, request) -> {
                    LOG.log(System.Logger.Level.ERROR, "A request to the public port failed", e);
                    page(
                        request.status(503),
                        Language.EN,
                        Text.same(
                            "Daybreak cannot do that just now. Try again in a minute. 暂时无法处理，请稍后重试。"),
                        Text.EMPTY);
                  });
            });
  }

  /**
   * Services wait three to five seconds and then repeat themselves, so the command is carried out
   * after the answer.
   */
  private void callback(Context request) throws IOException {
    String channel = request.pathParam("channel");
    Conversation conversation = conversations.apply(channel);
    byte[] body = request.req().getInputStream().readNBytes(LARGEST_BODY + 1);
    if (conversation == null || body.length > LARGEST_BODY) {
      request.status(conversation == null ? 404 : 413);
      return;
    }
    Map<String, String> query = new HashMap<>();
    request
        .queryParamMap()
        .forEach(
            (name, values) ->
                values.stream().findFirst().ifPresent(value -> query.put(name, value)));
    Map<String, String> headers = new HashMap<>();
    request.headerMap().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
    String url =
        publicUrl.get()
            + request.path()
            + (request.queryString() == null ? "" : "?" + request.queryString());
    Conversation.Received received =
        conversation.receive(
            new Conversation.Callback(
                request.method().name(), url, query, headers, new String(body, UTF_8)),
            backend.now());
    if (received.heard() != null) {
      backend.commands().inbox().hear(channel, received.heard(), replies);
    }
    request
        .status(received.status())
        .contentType(received.contentType() + "; charset=utf-8")
        .result(received.body().getBytes(UTF_8));
  }

  /**
   * Chat apps and mail filters open links by themselves, so only the button's POST does anything.
   */
  private void link(Context request, boolean pressed) {
    String token = request.pathParam("token");
    SignedLinks.Grant grant = links.read(token, backend.now());
    Person person =
        grant == null
            ? null
            : backend.scanner().orders().audience().roster().people().get(grant.person());
    Posted posted = grant == null ? null : backend.nights().event(grant.event());
    if (grant == null
        || person == null
        || posted == null
        || backend.nights().paper(USED, token) != null) {
      page(
          request.status(410),
          person == null ? Language.EN : person.language(),
          Text.of("This link has expired, or has been used.", "该链接已过期或已使用。"),
          Text.EMPTY);
    } else if (pressed) {
      Reply reply = backend.commands().run(new Asker(person, "link"), grant.command());
      // Two presses at once are harmless, since a page is acknowledged, and a hold decided, only
      // once.
      if (!reply.refused()) {
        backend.nights().claim(USED, token, backend.now());
      }
      page(
          request.status(reply.refused() ? 409 : 200), person.language(), reply.text(), Text.EMPTY);
    } else {
      Text verb =
          grant.command().startsWith("approve")
              ? Text.of("Approve", "批准")
              : grant.command().startsWith("reject")
                  ? Text.of("Reject", "驳回")
                  : Text.of("Acknowledge", "确认");
      Hold hold = backend.commands().approvals().find(posted.event().hold());
      Text numbers =
          hold == null || posted.event().type() == Event.Type.APPROVAL
              ? Text.EMPTY
              : Text.same(hold.summary());
      page(
          request,
          person.language(),
          Text.lines(List.of(posted.event().words(), numbers)),
          Text.of("{0} as {1}", "以 {1} 的身份{0}", verb, person.name()));
    }
  }

  private static void page(Context request, Language language, Text words, Text button) {
    request
        .contentType("text/html; charset=utf-8")
        .result(Frame.alone(language, words, button).getBytes(UTF_8));
  }

  public int port() {
    return javalin.port();
  }

  @Override
  public void close() {
    javalin.stop();
    replies.shutdown();
  }
}
