package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.channels.common.Signatures;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A team on WeCom and Twilio, with ten ordinary nights behind it and a report due at 04:00. */
abstract class OnCall extends OnBench {
  static final String PRIMARY_PHONE = "+15005550001";
  static final String BACKUP_PHONE = "+15005550002";

  final Vendors vendors = new Vendors();
  private int serial;

  String configuration() {
    return """
        timezone: UTC
        deadlines: [{name: ledger, tasks: [etl.publish], due: "04:00", steps: {checked: etl.check, published: etl.publish}}]
        roll_call: "05:00"
        public: {port: 0, url: "https://daybreak.example.com"}
        sources: [{name: prod, type: airflow, url: "%1$s", token: viewer, steer: {token: steerer}, requests_per_minute: 60000}]
        people:
          - {name: author, owns: [finance], chat: {wecom: author}, roles: [], language: zh}
          - {name: primary, phone: "%3$s", chat: {wecom: primary, slack: U1}}
          - {name: backup, phone: "%4$s", chat: {wecom: backup}, roles: [operator]}
          - {name: controller, chat: {wecom: controller}, roles: [approver]}
        rotas: [{name: data, people: [backup, primary], start: 2026-02-09 10:00}]
        routes: [{call: [data, backup]}]
        channels:
          - {name: ops, type: webhook, url: "%5$s"}
          - {name: wecom, type: wecom_app, api: "%1$s/wecom", corp_id: corp, agent_id: 1, secret: s, callback_token: token, callback_key: %2$s}
          - {name: slack, type: slack, url: "%1$s/slack/room", signing_secret: signing}
          - {name: phone, type: twilio, api: "%1$s/twilio", account: AC1, token: twilio, from: "+15005550006"}
        """
        .formatted(vendors.url(), Vendors.KEY, PRIMARY_PHONE, BACKUP_PHONE, hook.url());
  }

  void start(UnaryOperator<String> change) throws Exception {
    Files.writeString(bench.config, change.apply(configuration()));
    List<Map<String, Object>> history = new ArrayList<>();
    for (int ago = 1; ago <= 10; ago++) {
      for (Map<String, Object> row :
          List.of(
              Bench.row("etl.load", ago, "success", "01:00", "01:40"),
              Bench.row("etl.check", ago, "success", "01:40", "01:45"),
              Bench.row("etl.publish", ago, "success", "01:45", "01:50"))) {
        history.add(new HashMap<>(row));
        history.get(history.size() - 1).put("cycle", row.get("cycle") + "T01:00:00Z");
      }
    }
    bench.restart().api.commit("runs", history);
    bench.runTo("00:01");

    Stream.of("00:09", "00:18", "00:27", "00:36", "00:45", "00:54", "01:00")
        .forEach(
            time -> {
              bench.now = Bench.at(time);
              bench.server.step();
            });
  }

  /** The load fails, and the first call is made at 02:39 or 02:40. */
  void startAndFail(UnaryOperator<String> change) throws Exception {
    start(change);
    vendors.set("load", 1, "failed", "01:00", "01:01");
    bench.runTo("02:41");
  }

  @AfterEach
  void stopVendors() {
    vendors.close();
  }

  List<String> rung() {
    return vendors.calls.stream().map(call -> call.get("To")).toList();
  }

  Client outside() {
    return new Client("http://127.0.0.1:" + bench.server.publicPort(), "");
  }

  int weCom(String user, String words, String id, long time, String token) throws Exception {
    String encrypted =
        Vendors.encrypted(
            "<xml><FromUserName>%s</FromUserName><MsgType>text</MsgType><Content>%s</Content><MsgId>%s</MsgId></xml>"
                .formatted(user, words, id));
    String signature =
        Signatures.hexDigest(
            "SHA-1",
            Stream.of(token, "" + time, "n", encrypted).sorted().collect(Collectors.joining()));
    return outside()
        .send(
            "POST",
            "/chat/wecom?nonce=n&timestamp=" + time + "&msg_signature=" + signature,
            ("<xml><Encrypt>" + encrypted + "</Encrypt></xml>").getBytes(UTF_8))
        .statusCode();
  }

  /** Says something in WeCom, and returns the reply. */
  String say(String user, String words) throws Exception {
    vendors.replies.clear();
    assertThat(weCom(user, words, "m" + serial++, bench.now, "token")).isEqualTo(200);
    JsonNode reply;
    do {
      reply = vendors.replies.poll(20, TimeUnit.SECONDS);
    } while (!reply.has("text"));
    return reply.at("/text/content").asText();
  }

  static String code(String offer) {
    return offer.replaceAll("(?s).*(confirm \\w+).*", "$1");
  }

  CompletableFuture<Cli> gate(String... more) throws Exception {
    Map<String, String> environment =
        Map.of("DAYBREAK_TOKEN", Bench.TOKEN, "DAYBREAK_URL", bench.server.url());
    CompletableFuture<Cli> gate =
        CompletableFuture.supplyAsync(
            () ->
                Cli.runWith(
                    bench,
                    environment,
                    Stream.concat(
                            Stream.of(
                                "gate",
                                "revenue",
                                "--task",
                                "etl.check",
                                "--cycle",
                                "2026-02-18",
                                "--summary",
                                "revenue fell by 40%"),
                            Stream.of(more))
                        .toArray()),
            work -> new Thread(work).start());
    while (bench.api.get("holds").isEmpty() && !gate.isDone()) {
      Thread.onSpinWait();
    }
    return gate;
  }
}
