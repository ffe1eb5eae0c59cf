package dev.daybreak.watch.command;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.source.Steering;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.report.Blame;
import dev.daybreak.watch.report.RollCall;
import dev.daybreak.watch.scan.Hold;
import dev.daybreak.watch.scan.Scanner;
import java.security.SecureRandom;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The one implementation of the commands, behind every chat service, link and the command line. */
public final class Commands {
  /** The kind of the papers that say who changed what. */
  public static final String AUDIT = "audit";

  private static final int LONGEST = 4000;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Map<String, String> IN_CHINESE =
      Map.ofEntries(
          Map.entry("状态", "status"),
          Map.entry("延迟", "delay"),
          Map.entry("原因", "why"),
          Map.entry("信息", "info"),
          Map.entry("记录", "runs"),
          Map.entry("收到", "ack"),
          Map.entry("暂缓", "snooze"),
          Map.entry("已交付", "delivered"),
          Map.entry("跳过", "skip"),
          Map.entry("重试", "retry"),
          Map.entry("运行", "run"),
          Map.entry("终止", "kill"),
          Map.entry("确认", "confirm"),
          Map.entry("批准", "approve"),
          Map.entry("驳回", "reject"),
          Map.entry("报表", "reports"),
          Map.entry("归因", "blame"),
          Map.entry("帮助", "help"));
  private static final Text HELP =
      new Text(
          """
      status: tonight's deadlines
      why DEADLINE: where its time went
      delay TASK: how late, when expected, waiting on what
      info TASK, runs TASK: its owner and log; its last attempts
      ack [INCIDENT], snooze [INCIDENT] [30m]: stop the calls
      delivered or skip DEADLINE: it went out another way, or is not needed
      retry, run or kill TASK [CYCLE], or retry DEADLINE: asks you to confirm
      approve or reject HOLD
      reports: today's roll-call
      blame [DAYS, or FROM TO]: what made reports late
      A part of a name is enough.""",
          """
      status（状态）：今晚的报表
      why（原因）报表：时间耽误在哪里
      delay（延迟）任务：晚了多久、预计何时、在等什么
      info（信息）任务、runs（记录）任务：负责人和日志；最近的运行
      ack（收到）[事件]、snooze（暂缓）[事件] [30m]：停止呼叫
      delivered（已交付）、skip（跳过）报表：已另行交付，或本次不需要
      retry（重试）、run（运行）、kill（终止）任务 [周期]，或 retry 报表：需再次确认
      approve（批准）、reject（驳回）审批编号
      reports（报表）：今天的报表点名
      blame（归因）[天数，或 起 止]：报表延迟的原因
      名称写一部分即可。""");

  private final Scanner scanner;
  private final NightStore store;
  private final Answers answers;
  private final Actions actions;
  private final Approvals approvals;
  private final Inbox inbox;
  private final Object confirming = new Object();

  public Commands(Scanner scanner, NightStore store, Intake intake) {
    this.scanner = scanner;
    this.store = store;
    answers = new Answers(scanner, store);
    actions = new Actions(scanner, store, intake);
    approvals = new Approvals(scanner, store, intake);
    inbox = new Inbox(scanner, store.commands(), this::run);
  }

  public Inbox inbox() {
    return inbox;
  }

  /** Short enough to type on a phone, and with no letter that looks like another. */
  public static String code() {
    return RANDOM
        .ints(6, 0, 31)
        .mapToObj(i -> "abcdefghjkmnpqrstuvwxyz23456789".substring(i, i + 1))
        .collect(Collectors.joining());
  }

  public Approvals approvals() {
    return approvals;
  }

  public Reply run(Asker asker, String line) {
    if (line.length() > LONGEST) {
      return Reply.refusal("A command has 4,000 characters at most.", "命令最多 4000 个字符。");
    }
    String[] parts = split(line);
    String verb = verb(line);
    String rest = parts.length > 1 ? parts[1] : "";
    try {
      return run(asker, verb, rest);
    } catch (Refusal refusal) {
      if (verb.matches("ack|snooze|delivered|skip|retry|run|kill|confirm|approve|reject")) {
        scanner.dispatch(
            dispatch ->
                dispatch.batch.papers.add(
                    asker.did(
                        verb + " " + BadInputException.quote(rest),
                        "refused: " + refusal.reply.text(),
                        dispatch.now())));
      }
      return refusal.reply;
    } catch (BadInputException | DateTimeException e) {
      return Reply.refusal("That cannot be read: {0}", "无法理解：{0}", String.valueOf(e.getMessage()));
    }
  }

  private static String[] split(String line) {
    return line.replaceAll("(?U)\\s+", " ").strip().split(" ", 2);
  }

  /** In English. */
  static String verb(String line) {
    String typed = split(line)[0].toLowerCase(Locale.ROOT).replaceFirst("^/", "");
    return IN_CHINESE.getOrDefault(typed, typed);
  }

  private Reply run(Asker asker, String verb, String rest) {
    List<String> words = rest.isEmpty() ? List.of() : List.of(rest.split(" ", -1));
    return switch (verb) {
      case "help", "" -> Reply.of(HELP);
      case "status" -> ask(questions -> questions.status(answers.standing()));
      case "why" -> ask(questions -> questions.why(rest));
      case "delay" -> ask(questions -> questions.delay(rest));
      case "info" -> ask(questions -> questions.info(rest));
      case "runs" -> ask(questions -> questions.runs(rest));
      case "reports" -> reports();
      case "blame" -> blame(words);
      case "ack" -> answers.acknowledge(asker, words);
      case "snooze" -> answers.snooze(asker, words);
      case "retry", "run", "kill" ->
          actions.offer(asker, Steering.Action.valueOf(verb.toUpperCase(Locale.ROOT)), rest);
      case "delivered" -> new Waiving(scanner).waive(asker, rest, Waiver.Kind.DELIVERED);
      case "skip" -> new Waiving(scanner).waive(asker, rest, Waiver.Kind.SKIPPED);
      case "confirm" -> confirm(asker, rest);
      case "approve" -> approvals.decide(asker, rest, Hold.Stage.APPROVED);
      case "reject" -> approvals.decide(asker, rest, Hold.Stage.REJECTED);
      default ->
          Reply.refusal(
              "There is no command {0}.\n{1}",
              "没有 {0} 这个命令。\n{1}", BadInputException.quote(verb), HELP);
    };
  }

  private Reply confirm(Asker asker, String code) {
    synchronized (confirming) {
      return actions.confirm(asker, code);
    }
  }

  private Reply ask(Function<Questions, Text> question) {
    return Reply.of(
        scanner.look(
            (situation, ledger) ->
                question.apply(new Questions(situation, ledger, scanner.orders().diagnoses()))));
  }

  private Reply reports() {
    Text roll =
        scanner.look((situation, ledger) -> RollCall.of(situation, scanner.orders().routine()));
    return Reply.of(roll.isEmpty() ? Text.of("No report is due today.", "今天没有到期的报表。") : roll);
  }

  private Reply blame(List<String> words) {
    LocalDate today = LocalDate.ofEpochDay(scanner.orders().settings().clock().day(scanner.now()));
    boolean counted = words.isEmpty() || words.get(0).matches("\\d{1,3}d?");
    LocalDate first =
        counted
            ? today.minusDays(
                (words.isEmpty() ? 7 : Integer.parseInt(words.get(0).replace("d", ""))) - 1L)
            : LocalDate.parse(words.get(0));
    return Reply.of(
        new Blame(
                Attribution.of(
                    scanner,
                    store,
                    first,
                    counted ? today : LocalDate.parse(words.get(words.size() - 1))))
            .text());
  }
}
