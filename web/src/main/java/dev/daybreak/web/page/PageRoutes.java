package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.csv.Spreadsheet;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Command;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.port.channel.Verb;
import dev.daybreak.watch.report.AttributionReport;
import dev.daybreak.watch.report.RecentAdvice;
import dev.daybreak.watch.scorecard.LiveScorecard;
import dev.daybreak.web.auth.Sessions;
import dev.daybreak.web.auth.Tokens;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.http.RefusedRequest;
import dev.daybreak.web.routing.Routes;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves the pages to those who have signed in. The {@code demo} is null on a real server. */
public final class PageRoutes {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final String LANGUAGE = "daybreak-language";
  private static final int SCORECARD_DAYS = 30;

  private final Backend backend;
  private final @Nullable ChatPane demo;
  private final Sessions sessions;

  // Limit how many pages are built at once, so that many readers still leave a core for decisions.
  // Pages that read weeks of history have a separate queue, so that they do not delay the others.
  private final Semaphore quick =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() - 1), true);
  private final Semaphore slow = new Semaphore(1, true);

  public PageRoutes(Backend backend, @Nullable ChatPane demo) {
    this.backend = backend;
    this.demo = demo;
    sessions =
        new Sessions(backend.stores().sessions(), backend.tokens(), backend.context().clock());
  }

  public void addTo(Routes routes) {
    page(routes, "/", "tonight", quick, TonightPage::of);
    page(routes, "/deadline", "deadline", quick, DeadlinePage::of);
    page(routes, "/task", "task", quick, TaskPage::of);
    page(routes, "/incidents", "incidents", quick, IncidentListPage::of);
    page(routes, "/incident", "incident", quick, IncidentPage::of);
    page(routes, "/search", "search", quick, SearchPage::of);
    page(routes, "/reports", "reports", slow, ReportsPage::of);
    page(routes, "/advice", "advice", slow, page -> RecentAdvice.of(backend.context()));
    page(
        routes,
        "/scorecard",
        "scorecard",
        slow,
        page -> LiveScorecard.score(backend.context(), SCORECARD_DAYS));
    page(routes, "/series", "metrics", slow, MetricsPage::of);
    routes.page(
        "GET",
        "/health",
        request -> signedIn(request, page -> send(request, page, "health", backend)));
    routes.page(
        "GET",
        "/reports.csv",
        request ->
            signedIn(
                request,
                page ->
                    request
                        .header("Content-Disposition", "attachment; filename=attribution.csv")
                        .contentType("text/csv; charset=utf-8")
                        .result(
                            Spreadsheet.of(
                                new AttributionReport(
                                        backend.attribution(page.get("from"), page.get("to")))
                                    .rows()))));
    routes.page("POST", "/do", request -> signedIn(request, page -> command(request, page)));
    routes.page(
        "POST",
        "/logout",
        request ->
            signedIn(
                request,
                page -> {
                  sessions.close(request);
                  redirect(request, "/login");
                }));
    // A token in an address ends up in histories and logs, so only the demo accepts one there.
    routes.page(
        "GET",
        "/login",
        request ->
            signIn(
                request,
                demo == null ? "" : Routes.parameter(request, "token"),
                Routes.parameter(request, "back")));
    routes.page(
        "POST",
        "/login",
        request ->
            signIn(ownForm(request), field(request, "token").strip(), field(request, "back")));
    routes.page(
        "GET",
        "/language",
        request -> {
          Sessions.setCookie(
              request,
              LANGUAGE,
              Language.find(Routes.parameter(request, "to")).orElse(Language.ENGLISH).code(),
              365 * DAY);
          redirect(request, Urls.local(Routes.parameter(request, "back")));
        });
    Map.of(
            "daybreak.css",
            "text/css",
            "daybreak.js",
            "text/javascript",
            "icon.svg",
            "image/svg+xml")
        .forEach(
            (name, type) -> {
              byte[] asset = Templates.asset(name).getBytes(UTF_8);
              routes.page(
                  "GET",
                  "/assets/" + name,
                  request ->
                      request
                          .header("Cache-Control", "max-age=300")
                          .contentType(type + "; charset=utf-8")
                          .result(asset));
            });
  }

  private void page(
      Routes routes,
      String path,
      String template,
      Semaphore turns,
      Function<PageRequest, Object> builder) {
    routes.page(
        "GET",
        path,
        request ->
            signedIn(
                request,
                page -> {
                  turns.acquireUninterruptibly();
                  try {
                    send(request, page, template, builder.apply(page));
                  } catch (BadInputException e) {
                    send(request.status(400), page, "problem", e.text());
                  } finally {
                    turns.release();
                  }
                }));
  }

  private static String field(Context request, String name) {
    return requireNonNullElse(request.formParam(name), "");
  }

  private static void redirect(Context request, String path) {
    request.status(303).header("Location", path);
  }

  private static Language language(Context request) {
    return Language.find(
            requireNonNullElse(
                request.cookie(LANGUAGE),
                requireNonNullElse(request.header("Accept-Language"), "")))
        .orElse(Language.ENGLISH);
  }

  private static Context ownForm(Context request) {
    if (!requireNonNullElse(request.header("Sec-Fetch-Site"), "none").matches("same-origin|none")) {
      throw new RefusedRequest(403, PagePhrase.FOREIGN_FORM.text());
    }
    return request;
  }

  private void signIn(Context request, String token, String back) {
    if (!token.isEmpty() && sessions.open(request, token)) {
      redirect(request, Urls.local(back));
    } else {
      send(
          request.status(token.isEmpty() ? 200 : 401),
          "signIn",
          Map.of("lang", language(request), "back", Urls.local(back), "refused", !token.isEmpty()));
    }
  }

  private void signedIn(Context request, Consumer<PageRequest> work) {
    boolean posted = request.method().name().equals("POST");
    String here =
        Urls.local(
            posted
                ? field(request, "back")
                : request.path()
                    + (request.queryString() == null ? "" : "?" + request.queryString()));
    Tokens.TokenHolder holder = sessions.holder(request);
    if (holder == null) {
      redirect(request, Urls.of("/login", "back", here));
      return;
    }
    if (posted
        && !MessageDigest.isEqual(
            field(ownForm(request), "proof").getBytes(UTF_8),
            Sessions.proof(request).getBytes(UTF_8))) {
      throw new RefusedRequest(403, PagePhrase.STALE_FORM.text());
    }
    work.accept(
        new PageRequest(
            backend,
            name -> Routes.parameter(request, name),
            here,
            Sessions.proof(request),
            backend.requester(holder, "web"),
            language(request),
            demo));
  }

  private void command(Context request, PageRequest page) {
    String line = field(request, "command");
    CommandReply reply = backend.watch().commands.run(page.requester(), line);
    if (demo != null) {
      demo.answer(line, reply);
    }
    boolean stopsCalls =
        Command.parse(line)
            .filter(one -> one.verb() == Verb.ACK || one.verb() == Verb.SNOOZE)
            .filter(one -> !one.argument().isEmpty())
            .isPresent();
    if (!field(request, "chat").isEmpty()) {
      redirect(request, "/#say");
    } else if (stopsCalls && !reply.refused()) {
      redirect(request, page.here());
    } else {
      send(request, page, "reply", reply);
    }
  }

  /**
   * Shows a refusal without needing a session or the store. Every page's own path is open, so a 401
   * means that there is no such page.
   */
  public static void refuse(Context request, Text problem) {
    boolean absent = Set.of(401, 404, 405).contains(request.statusCode());
    send(
        absent ? request.status(404) : request,
        "refusal",
        Map.of(
            "lang", language(request), "words", absent ? PagePhrase.NO_SUCH_PAGE.text() : problem));
  }

  private static void send(Context request, PageRequest page, String template, Object model) {
    send(request, template, Map.of("req", page, "page", model));
  }

  private static void send(Context request, String template, Map<String, Object> parameters) {
    request
        .header("Content-Security-Policy", POLICY)
        .header("Referrer-Policy", "same-origin")
        .contentType("text/html; charset=utf-8")
        .result(Templates.render(template, parameters).getBytes(UTF_8));
  }
}
