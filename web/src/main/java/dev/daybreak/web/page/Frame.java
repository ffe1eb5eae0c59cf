package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.text.Language;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Scanner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds every page: the menu, the search, the clock, and the warnings that nothing may
 * hide.
 */
public final class Frame {
  private static final long OLDEST_SCAN = 2 * MINUTE;
  private static final List<Map.Entry<String, Text>> MENU =
      List.of(
          Map.entry("/", Text.of("Tonight", "今晚")),
          Map.entry("/incidents", Text.of("Incidents", "事件")),
          Map.entry("/reports", Text.of("Reports", "报表")),
          Map.entry("/scorecard", Text.of("Scorecard", "成绩单")),
          Map.entry("/series", Text.of("Metrics", "指标")),
          Map.entry("/health", Text.of("Health", "健康")));

  private Frame() {}

  /** Its style sheet, script or icon. */
  public static byte[] asset(String name) {
    try (InputStream in = requireNonNull(Frame.class.getResourceAsStream(name))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String document(Language language, Text title, Object head, Tag body) {
    return tag(
            "html",
            tag(
                "head",
                tag("meta").with("charset", "utf-8"),
                tag("meta")
                    .with("name", "viewport", "content", "width=device-width, initial-scale=1"),
                tag("title", title, " · Daybreak"),
                head),
            body)
        .with("lang", language == Language.ZH ? "zh-CN" : "en")
        .document(language);
  }

  /** For a page that must need no other request. */
  static Tag inlineStyle() {
    return tag("style", new String(asset("daybreak.css"), UTF_8));
  }

  private static List<Tag> assets() {
    return List.of(
        tag("link").with("rel", "stylesheet", "href", "/assets/daybreak.css"),
        tag("link").with("rel", "icon", "href", "/assets/icon.svg"),
        tag("script").with("src", "/assets/daybreak.js", "defer", ""));
  }

  private static Tag brand() {
    return tag(
            "a.brand",
            tag("img").with("src", "/assets/icon.svg", "alt", "", "width", 24, "height", 24),
            "Daybreak")
        .with("href", "/");
  }

  private static Tag otherLanguage(Language language, String here) {
    return Parts.link(
        Parts.url("/language", "to", language == Language.ZH ? "en" : "zh", "back", here),
        language == Language.ZH ? "English" : "中文");
  }

  /** The {@code pane} is null but in the demo. */
  public static String around(Visit visit, Page page, Language language, @Nullable ChatPane pane) {
    Tag menu =
        tag(
            "nav",
            MENU.stream()
                .map(
                    item ->
                        Parts.link(item.getKey(), item.getValue())
                            .with(
                                "aria-current",
                                visit.here().split("\\?", -1)[0].equals(item.getKey())
                                    ? "page"
                                    : null)));
    Tag search =
        tag(
                "form",
                tag("input")
                    .with(
                        "type",
                        "search",
                        "name",
                        "q",
                        "placeholder",
                        Text.of("Find a task", "查找任务"),
                        "aria-label",
                        Text.of("Find a task", "查找任务")))
            .with("action", "/search", "role", "search");
    Tag content =
        tag(
                "div",
                tag(
                        "div",
                        visit.clock().dated(visit.backend().now()).substring(4),
                        " · ",
                        Text.of("times in {0}", "时区 {0}", visit.clock().zone()))
                    .with("id", "clock"),
                tag("h1", page.title()),
                page.body())
            .with("id", "content", "data-live", "");
    Tag body =
        tag(
            "body",
            tag("a.skip", Text.of("Skip to the content", "跳到正文")).with("href", "#content"),
            tag(
                    "div.banner.bad",
                    tag(
                        "div",
                        Text.of(
                            "The server cannot be reached. What you see is from ",
                            "连不上服务器。当前内容停留在 "),
                        tag("span").with("id", "lost-since")))
                .with("id", "lost", "hidden", "", "role", "alert"),
            tag("header", tag("div", brand(), menu, search)),
            pane == null
                ? null
                : banner(
                    "",
                    Text.of(
                        "A simulated night, played at ten times the speed. Nothing here is real.",
                        "这是以十倍速播放的模拟夜晚，所有数据均为模拟。")),
            tag("div", warnings(visit)).with("id", "warnings", "data-live", "", "role", "alert"),
            pane != null && visit.here().equals("/")
                ? tag("main.with-pane", content, pane.view(visit))
                : tag("main", content),
            tag(
                "footer.row",
                otherLanguage(language, visit.here()),
                tag("span.dim", "· ", visit.asker().person().name(), " ·"),
                visit.form("form", "/logout", tag("button.plain", Text.of("Sign out", "退出")))));
    return document(
        language,
        page.title(),
        List.of(
            assets(),
            tag(
                "noscript",
                page.live() ? tag("meta").with("http-equiv", "refresh", "content", 30) : null)),
        body.with("data-refresh", !page.live() ? 0 : pane == null ? 5000 : 2000));
  }

  private static Tag banner(String tone, Object... words) {
    return tag("div.banner" + tone, tag("div", (Object) words));
  }

  private static List<Tag> warnings(Visit visit) {
    Scanner scanner = visit.backend().scanner();
    Scanner.Health health = scanner.health();
    List<Tag> warnings = new ArrayList<>();
    if (health.at() < scanner.now() - OLDEST_SCAN) {
      warnings.add(
          banner(
              ".bad",
              health.at() == NONE
                  ? Text.of("Daybreak has not decided yet.", "Daybreak 还没有开始判断。")
                  : Text.of(
                      "Daybreak has not decided since {0}, so nobody is being paged.",
                      "Daybreak 自 {0} 起没有再做判断，不会发出呼叫。",
                      Text.time(visit.clock(), health.at(), scanner.now()))));
    }
    String refused = visit.backend().configurationError().get();
    if (!refused.isEmpty()) {
      warnings.add(
          banner(
              ".bad",
              Text.of(
                  "The configuration file is refused, and the old one stays in force: {0}",
                  "配置文件有误，仍使用原配置：{0}", refused)));
    }
    health
        .outages()
        .forEach(
            outage ->
                warnings.add(
                    banner(".bad", Text.of("Stale data: {0}.", "数据已过期：{0}。", outage.text()))));
    if (scanner.orders().audience().shadow() || scanner.orders().audience().channels().isEmpty()) {
      warnings.add(
          banner(
              ".at_risk",
              scanner.orders().audience().shadow()
                  ? Text.of("This is shadow mode, so pages reach nobody.", "当前为影子模式，呼叫不会发出。")
                  : Text.of(
                      "No channel is configured, so pages reach nobody.", "没有配置任何通道，呼叫无法发出。")));
    }
    return warnings;
  }

  public static String bare(Language language, Page page) {
    return document(
        language,
        page.title(),
        assets(),
        tag(
            "body",
            tag("header", tag("div", brand())),
            tag("main", tag("h1", page.title()), page.body())));
  }

  public static String signIn(Language language, String back, boolean refused) {
    Text title = Text.of("Sign in", "登录");
    return document(
        language,
        title,
        assets(),
        tag(
            "body",
            tag(
                "main",
                tag(
                        "form.card.narrow",
                        brand(),
                        tag(
                            "p",
                            Text.of(
                                "Sign in with one of the server's tokens. The first is DAYBREAK_TOKEN, or in the file named token in its data folder.",
                                "请使用服务器的令牌登录。第一个令牌是 DAYBREAK_TOKEN，或数据目录中的 token 文件。")),
                        refused
                            ? tag(
                                    "p",
                                    Parts.badge(
                                        "bad", Text.of("That token cannot sign in", "该令牌无法登录")))
                                .with("role", "alert")
                            : null,
                        Parts.hidden("back", back),
                        tag(
                            "label",
                            Text.of("Token", "令牌"),
                            tag("input")
                                .with(
                                    "type",
                                    "password",
                                    "name",
                                    "token",
                                    "autocomplete",
                                    "current-password",
                                    "autofocus",
                                    "",
                                    "required",
                                    "")),
                        tag("button.first", title),
                        tag("p", otherLanguage(language, Parts.url("/login", "back", back))))
                    .with("method", "post", "action", "/login"))));
  }

  /** A signed link's page, on the public port. Its button, if it has one, posts to the link. */
  public static String alone(Language language, Text words, Text button) {
    return document(
        language,
        Text.of("Your answer", "请处理"),
        inlineStyle(),
        tag(
            "body",
            tag(
                "main",
                tag(
                    "div.card.narrow",
                    tag("h1", "Daybreak"),
                    tag("p.words", words),
                    button.isEmpty()
                        ? null
                        : tag("form", tag("button.first", button)).with("method", "post")))));
  }
}
