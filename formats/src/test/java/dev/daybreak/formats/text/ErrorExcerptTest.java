package dev.daybreak.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorExcerptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://etl:hunter2@db/x",
        "postgresql://etl:hun@ter2/x@db/x",
        "PGPASSWORD=hunter2 psql",
        "{'password': 'a hunter2 b'}",
        "\"client_secret\":\"hunter2\"",
        "Authorization: Token hunter2",
        "sent Bearer hunter2.abc",
        "tool --api-key hunter2",
        "['tool', '--password', 'hunter2']",
        "mysql -uetl -phunter2",
        "curl -u etl:hunter2 https://x",
        "['curl', '--user', 'etl:hunter2']",
        "auth=('etl', 'hunter2')",
        "[('password', 'a hunter2')]",
        "{\"body\": \"{\\\"user\\\": \\\"etl\\\", \\\"password\\\": \\\"a hunter2\\\"}\"}",
        "create user a identified by 'hunter2'",
        "https://x/blob?sv=1&sig=hunter2",
        "Server=x;Pwd=hunter2;",
        "ghp_hunter2hunter2hunter2",
        "key hunter2AAAABBBBccccDDDD1111eeeeFFFF2222",
        "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----"
      })
  void aSecretIsMasked(String text) {
    assertThat(ErrorExcerpt.of(text)).contains("***").doesNotContain("ter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password authentication failed for user etl",
        "Basic authentication failed",
        "relation finance.daily_revenue_by_region_2026_v2 does not exist",
        "test.shop.not_null_orders_id.cf6c17daed",
        "java.util.concurrent.RejectedExecutionException at http://flink:8081/jobs"
      })
  void anOrdinaryErrorIsLeftAlone(String text) {
    assertThat(ErrorExcerpt.of(text)).isEqualTo(text);
  }

  @Test
  void onlyTheLastFewLinesAreKeptAndEachIsCut() {
    assertThat(ErrorExcerpt.of("a\n".repeat(100_000) + "\n" + "b".repeat(5000)).lines())
        .containsExactly("a", "a", "a", "a", "b".repeat(200) + "…");
  }

  @Test
  void aValueFromTheEnvironmentIsMaskedInEachOfItsForms() {
    SecretValues.add("plain \"words\"");
    assertThat(ErrorExcerpt.of("plain \"words\", plain+%22words%22, plain \\\"words\\\""))
        .isEqualTo("***, ***, ***");
  }
}
