package dev.daybreak.messages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BundlesTest {
  private static final Path SOURCES = Path.of("../messages/src/main/java/dev/daybreak/messages");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\d}");

  static List<Language> languages() {
    return Language.all();
  }

  /** The enums are found by their files, so that a new one cannot be forgotten here. */
  private static List<String> keys() throws IOException, ClassNotFoundException {
    List<String> keys = new ArrayList<>();
    try (Stream<Path> files = Files.list(SOURCES)) {
      for (String name :
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches(".+Phrase\\.java"))
              .toList()) {
        for (Object phrase :
            Class.forName("dev.daybreak.messages." + name.replace(".java", ""))
                .getEnumConstants()) {
          keys.add(((Phrase) phrase).key());
        }
      }
    }
    return keys;
  }

  private static Set<String> placeholders(Language language, String key) {
    return PLACEHOLDER
        .matcher(language.pattern(key))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @MethodSource("languages")
  void aBundleHasEveryPhraseAndNothingElse(Language language) throws Exception {
    assertThat(language.keys()).hasSameElementsAs(keys());
  }

  @ParameterizedTest
  @MethodSource("languages")
  void aTranslationShowsTheSameValuesAsTheEnglish(Language language) {
    assertThat(language.keys())
        .allSatisfy(
            key ->
                assertThat(placeholders(language, key))
                    .as(key)
                    .isEqualTo(placeholders(Language.ENGLISH, key)));
  }

  @Test
  void aLanguageIsFoundByItsFileAlone() {
    assertThat(Language.all()).extracting(Language::code).contains("en", "zh");
    assertThat(Language.find("zh_CN.UTF-8")).map(Language::tag).contains("zh-CN");
    assertThat(Language.find("tlh")).isEmpty();
  }

  @Test
  void aValueIsNeverReadAsAPlaceholder() {
    assertThat(CommonPhrase.LABEL_AND_VALUE.text("{1}", "$0\\").english()).isEqualTo("{1}: $0\\");
  }

  @Test
  void aStoredTextGivesEnglishForALanguageThatCameLater() {
    assertThat(Text.translated(Map.of("en", "late")).in(Language.find("zh").orElseThrow()))
        .isEqualTo("late");
  }

  @Test
  void sentencesAreJoinedWithASpace() {
    assertThat(Text.sentences(List.of(Text.plain("A."), Text.plain("B."))).english())
        .isEqualTo("A. B.");
  }
}
