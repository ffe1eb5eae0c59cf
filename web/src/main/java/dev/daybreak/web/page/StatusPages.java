package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.report.ConsumerStatus;
import dev.daybreak.watch.report.OnTimeRecord;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.backend.StatusPageSettings;
import dev.daybreak.web.routing.Routes;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pages and badges for those who read the reports. They name no task and no error. */
public final class StatusPages {
  public static final String PAGE = "/status";
  public static final String BADGE = "/status.svg";
  public static final int RECORD_DAYS = 30;

  /**
   * Anyone with the link may ask at any rate, so a page is worked out at most this often, in
   * seconds.
   */
  private static final long EVERY = 10;

  /** One report. */
  public record StatusRow(Occurrence occurrence, Badge badge, OnTimeRecord.Share record) {}

  /** One page, as of an instant. */
  public record StatusSheet(
      StatusPageSettings settings, long at, WallClock clock, List<StatusRow> rows) {}

  private final Backend backend;
  private final Map<String, StatusSheet> sheets = new HashMap<>();

  public StatusPages(Backend backend) {
    this.backend = backend;
  }

  public void page(Context request) {
    find(request)
        .ifPresentOrElse(
            sheet ->
                send(
                    request,
                    "text/html",
                    Templates.render("status", Map.of("lang", language(request), "sheet", sheet))),
            () -> withdrawn(request));
  }

  public void badge(Context request) {
    String name = Routes.parameter(request, "deadline");
    find(request)
        .flatMap(
            sheet ->
                sheet.rows().stream()
                    .filter(row -> row.occurrence().deadline().name().equals(name))
                    .findFirst())
        .ifPresentOrElse(
            row ->
                send(
                    request,
                    "image/svg+xml",
                    Templates.render(
                            "statusBadge",
                            Map.of("badge", StatusBadge.of(name, row.badge(), language(request))))
                        .strip()),
            () -> withdrawn(request));
  }

  private static Language language(Context request) {
    return Language.find(Routes.parameter(request, "language")).orElse(Responses.language(request));
  }

  private static void withdrawn(Context request) {
    send(
        request.status(404),
        "text/html",
        Templates.render(
            "link",
            Map.of(
                "lang",
                language(request),
                "words",
                PagePhrase.STATUS_LINK_UNKNOWN.text(),
                "button",
                Text.EMPTY)));
  }

  /**
   * It may be shown in a dashboard's frame, since it has nothing to press. The address has the key,
   * so it is never passed on.
   */
  private static void send(Context request, String type, String body) {
    request
        .header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
        .header("Referrer-Policy", "no-referrer")
        .header("X-Robots-Tag", "noindex")
        .contentType(type + "; charset=utf-8")
        .result(body.getBytes(UTF_8));
  }

  private Optional<StatusSheet> find(Context request) {
    byte[] key = Routes.parameter(request, "key").getBytes(UTF_8);
    return backend.web().get().statusPages().stream()
        .filter(page -> MessageDigest.isEqual(key, page.key().getBytes(UTF_8)))
        .findFirst()
        .map(this::sheet);
  }

  private synchronized StatusSheet sheet(StatusPageSettings page) {
    sheets
        .values()
        .removeIf(
            old ->
                Math.abs(backend.now() - old.at()) >= EVERY
                    || (old.settings().name().equals(page.name()) && !old.settings().equals(page)));
    return sheets.computeIfAbsent(
        page.name(),
        name -> {
          LiveView view = backend.views().current();
          Situation situation = view.situation();
          List<Deadline> deadlines =
              situation.settings().deadlines().stream()
                  .filter(deadline -> page.deadlines().contains(deadline.name()))
                  .toList();
          OnTimeRecord record =
              new OnTimeRecord(
                  backend.context(), view, deadlines, situation.now() - RECORD_DAYS * DAY);
          return new StatusSheet(
              page,
              situation.now(),
              situation.settings().clock(),
              deadlines.stream()
                  .map(
                      deadline -> {
                        Forecast forecast =
                            situation.outlook(situation.representativeOccurrence(deadline));
                        ConsumerStatus status = ConsumerStatus.of(forecast);
                        return new StatusRow(
                            forecast.occurrence(),
                            new Badge(
                                status.late() ? "late" : Badge.of(forecast).tone(), status.text()),
                            record.whole(deadline));
                      })
                  .toList());
        });
  }
}
