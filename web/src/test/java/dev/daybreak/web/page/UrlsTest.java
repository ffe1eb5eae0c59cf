package dev.daybreak.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
  @Test
  void aNameStaysOneParameter() {
    assertThat(Urls.deadline("a&due=1#日")).isEqualTo("/deadline?name=a%26due%3D1%23%E6%97%A5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"//other.example", "/\\other.example", "https://other.example", "/a\nb", ""})
  void aLinkBackNeverLeavesTheServer(String path) {
    assertThat(Urls.local(path)).isEqualTo("/");
  }

  @Test
  void aScriptIsNotShownAsALink() {
    assertThat(Urls.isWeb("javascript:go('http://')")).isFalse();
    assertThat(Urls.isWeb("HTTPS://airflow.example/log")).isTrue();
  }
}
