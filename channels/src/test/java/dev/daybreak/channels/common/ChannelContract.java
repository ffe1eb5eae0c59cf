package dev.daybreak.channels.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every channel must do. */
abstract class ChannelContract {
  static final String SECRET = "SEC-hunter2";
  static final InstantSource CLOCK = InstantSource.fixed(Instant.parse("2026-02-18T02:40:00Z"));
  static final String HOSTILE =
      "<!channel> <@all> <at user_id=\"all\">x</at> <a href=\"x\">&</a> </Say><Dial>1</Dial>\r\nBcc: x@example.com";

  abstract Channel channel();

  /** What the recipient would read or hear of the last message. */
  abstract String received() throws Exception;

  /** Makes the service fail as it does when it is busy or down. */
  abstract void falter();

  /** Makes it refuse as it does a wrong key or recipient. */
  abstract void refuse();

  /** Whether some text from the service would act as a mention, markup or header. */
  abstract boolean obeyed() throws Exception;

  String recipient() {
    return "";
  }

  boolean carriesWords() {
    return true;
  }

  static StoredEvent posted(Event.Type type, String task, Text words, int calls) {
    return new StoredEvent(
        "id-" + type,
        new Event(
            type,
            CLOCK.instant().getEpochSecond(),
            "20260105-031200-1",
            new RunKey(task, Cycle.of(LocalDate.of(2026, 1, 5))),
            "finance-team",
            "https://airflow.example.com/log",
            List.of(new Occurrence.Key("ledger", 1_767_600_000)),
            words,
            ""),
        calls);
  }

  void send(String task, Text words, Language language) throws DeliveryException {
    channel()
        .send(
            new Message(
                List.of(posted(Event.Type.PAGE, task, words, 1)),
                recipient(),
                language,
                List.of(Button.acknowledge("20260105-031200-1/1"))));
  }

  @ParameterizedTest
  @CsvSource({"en, orders failed", "zh, orders 失败了"})
  void aPageArrivesInItsReadersLanguage(String language, String words) throws Exception {
    send(
        "orders",
        Text.translated(Map.of("en", "orders failed", "zh", "orders 失败了")),
        Language.find(language).orElseThrow());
    assertThat(received()).contains(carriesWords() ? words : "orders");
  }

  @Test
  void aLongMessageIsCutAtAWholeCharacterToFitTheService() throws Exception {
    send("订单".repeat(500), Text.plain("订单😀&\"".repeat(9000)), Language.find("zh").orElseThrow());
    assertThat(received()).contains("订单").doesNotContain("\ufffd", "订单?");
  }

  @Test
  void aNameStaysText() throws Exception {
    send(HOSTILE, Text.plain(HOSTILE), Language.ENGLISH);
    assertThat(received()).contains("channel");
    assertThat(obeyed()).isFalse();
  }

  @Test
  void aBusyServiceIsTriedAgainLater() {
    falter();
    assertThatThrownBy(() -> send("orders", Text.plain("x"), Language.ENGLISH))
        .isInstanceOfSatisfying(DeliveryException.class, e -> assertThat(e.permanent()).isFalse())
        .hasMessageNotContaining(SECRET);
  }

  @Test
  void aRefusalNeedsAnOperator() {
    refuse();
    assertThatThrownBy(() -> send("orders", Text.plain("x"), Language.ENGLISH))
        .isInstanceOfSatisfying(DeliveryException.class, e -> assertThat(e.permanent()).isTrue())
        .hasMessageNotContaining(SECRET);
  }
}
