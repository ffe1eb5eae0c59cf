package dev.daybreak.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.command.Requester;
import dev.daybreak.watch.command.SettledCommands;
import dev.daybreak.watch.notify.SignedLinks;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import dev.daybreak.watch.port.channel.Command;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.channel.Verb;
import dev.daybreak.watch.port.store.Hold;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.http.RequestBodies;
import dev.daybreak.web.page.StatusPages;
import dev.daybreak.web.page.Templates;
import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The public port. It serves only chat callbacks, signed links and status pages, so it is the only
 * port that needs exposing. It accepts no tokens, and reveals nothing without a valid signature or
 * key.
 */
public final class PublicPort implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final int LARGEST_BODY = 256 << 10;

  private final Backend backend;
  private final SignedLinks links;
  private final Function<String, @Nullable CallbackReceiver> callbackReceivers;
  private final Supplier<String> publicUrl;
  private final ExecutorService replies;
  private final Javalin javalin;

  /** The {@code callbackReceivers} are by their channel's name. */
  public PublicPort(
      Backend backend,
      SignedLinks links,
      Function<String, @Nullable CallbackReceiver> callbackReceivers,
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
    this.callbackReceivers = callbackReceivers;
    this.publicUrl = publicUrl;
    javalin =
        MainPort.listen(
            host,
            port,
            LARGEST_BODY + RequestBodies.AWAITED,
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
              StatusPages statusPages = new StatusPages(backend);
              routes.get(StatusPages.PAGE, statusPages::page);
              routes.get(StatusPages.BADGE, statusPages::badge);
              routes.get("/link/{token}", request -> link(request, false));
              routes.post("/link/{token}", request -> link(request, true));
              routes.exception(
                  Exception.class,
                  (e, request) -> {
                    LOG.error("A request to the public port failed", e);
                    // It is not known who is asking, so this is said in every language.
                    page(
                        request.status(503),
                        Language.ENGLISH,
                        Text.lines(
                            Language.all().stream()
                                .map(PagePhrase.TRY_IN_A_MINUTE::in)
                                .map(Text::plain)
                                .toList()),
                        Text.EMPTY);
                  });
            });
  }

  /**
   * Chat services retry after three to five seconds, so this replies first and runs the command
   * afterwards.
   */
  private void callback(Context request) throws IOException {
    String channel = request.pathParam("channel");
    CallbackReceiver conversation = callbackReceivers.apply(channel);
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
    CallbackReceiver.CallbackReply received =
        conversation.receive(
            new CallbackReceiver.Callback(
                request.method().name(), url, query, headers, new String(body, UTF_8)),
            backend.now());
    if (received.heard() != null) {
      backend.watch().inbox.receive(channel, received.heard(), replies);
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
    SignedLinks.Grant grant = links.read(token);
    Person person =
        grant == null ? null : backend.config().recipients().roster().people().get(grant.person());
    StoredEvent posted =
        grant == null ? null : backend.stores().events().find(grant.event()).orElse(null);
    Language language = person == null ? Language.ENGLISH : person.language();
    if (grant == null || person == null || posted == null || backend.now() > grant.expires()) {
      page(request.status(410), language, PagePhrase.LINK_EXPIRED.text(), Text.EMPTY);
      return;
    }
    Optional<Text> settled =
        Command.parse(grant.command()).flatMap(new SettledCommands(backend.context())::outcome);
    if (settled.isPresent() || backend.stores().links().isUsed(token)) {
      page(request, language, settled.orElse(CommandPhrase.PAGE_IS_OVER.text()), Text.EMPTY);
    } else if (pressed) {
      CommandReply reply =
          backend.watch().commands.run(new Requester(person, "link"), grant.command());
      // Two presses at once are harmless, since a page is acknowledged, and a hold decided, only
      // once.
      if (!reply.refused()) {
        backend.stores().links().markUsed(token, backend.now());
      }
      page(
          request.status(reply.refused() ? 409 : 200), person.language(), reply.text(), Text.EMPTY);
    } else {
      Verb asked = Command.parse(grant.command()).orElseThrow().verb();
      Phrase verb =
          asked == Verb.APPROVE
              ? CommandPhrase.BUTTON_APPROVE
              : asked == Verb.REJECT
                  ? CommandPhrase.BUTTON_REJECT
                  : CommandPhrase.BUTTON_ACKNOWLEDGE;
      Hold hold = backend.holds().find(posted.event().hold()).orElse(null);
      Text numbers =
          hold == null || posted.event().type() == Event.Type.APPROVAL
              ? Text.EMPTY
              : Text.plain(hold.summary());
      page(
          request,
          person.language(),
          Text.lines(List.of(posted.event().words(), numbers)),
          PagePhrase.ANSWER_AS.text(verb, person.name()));
    }
  }

  private static void page(Context request, Language language, Text words, Text button) {
    request
        .contentType("text/html; charset=utf-8")
        .result(
            Templates.render("link", Map.of("lang", language, "words", words, "button", button))
                .getBytes(UTF_8));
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
