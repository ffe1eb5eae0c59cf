package dev.daybreak.formats.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts an error's text down to what fits in a page, and masks what looks like a secret. */
public final class ErrorExcerpt {
  private static final int MOST_LINES = 5;
  private static final int LONGEST_LINE = 200;

  /** Only this much of the end is looked at, which bounds the patterns' work. */
  private static final int MOST_READ = 20_000;

  private static final String SECRET_NAME =
      "(?:passw(?:or)?d|passphrase|pwd|secret|token|credentials?|api[_-]?key|access[_-]?key|private[_-]?key|account[_-]?key|signature|\\bsig|\\bpass|cookie)";

  /** In each pattern the first group is kept, and the rest of the match is masked. */
  private static final List<Pattern> SECRETS =
      Stream.of(
              "(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----).*?(?:-----END [A-Z ]{0,30}-----|$)",
              "(://[^\\s/:@]{0,200}:)[^\\s]{1,500}(?=@)",
              "(?i)(\\b(?:bearer|basic)\\s+)(?=[a-z]{0,500}[\\d=_.-]|(?-i:.[a-z]{0,500}[A-Z]))[\\w.~+/=-]{8,}",
              "(?i)(authorization\\\\*[\"']?\\s*[=:,]\\s*)[^\\n]+",
              // JSON inside a string has backslashes before its quotes.
              "(?i)("
                  + SECRET_NAME
                  + "\\w{0,20}(\\\\+[\"'])\\s*[=:,]\\s*\\2).*?(?=(?<!\\\\)\\2|$|\\n)",
              "(?i)([\"']\\w{0,30}"
                  + SECRET_NAME
                  + "[\"']\\s*,\\s*b?)(?:\"[^\"\\n]*\"?|'[^'\\n]*'?)",
              "(?i)((?:auth|credentials?|login)\\w{0,20}[\"']?\\s*[=:]?\\s*[(\\[]\\s*[\"'][^\"'\\n]*[\"']\\s*,\\s*)(?:\"[^\"\\n]*\"?|'[^'\\n]*'?)",
              "((?<![\\w-])(?:-[a-zA-Z]{0,6}[uU]|--(?:proxy-)?user)[\"',=\\s]{0,5}[^\\s:\"']{1,200}:)[^\\s]+",
              "(?i)("
                  + SECRET_NAME
                  + "\\w{0,20}[\"']?\\s*[=:]\\s*)(?:\"[^\"\\n]*\"?|'[^'\\n]*'?|[^\\s,;&]+)",
              "(?i)(--[\\w-]{0,30}" + SECRET_NAME + "[\"',]*\\s+)\\S+",
              "(?i)((?:identified by|password)\\s+)'[^'\\n]*'",
              "(\\bmysql\\w*\\b[^\\n]{0,200}\\s-p)\\S+",
              "(hooks\\.slack\\.com/services/|[?&]key=)[\\w/-]+",
              "()\\b(?:(?:AKIA|ASIA)[A-Z\\d]{16}|eyJ[\\w-]{8,}\\.[\\w.-]+|(?:gh[pousr]_|xox[abprs]-|sk-|glpat-|AIza|ya29\\.|dapi(?=\\p{XDigit}{16}))[\\w.-]{16,})",
              // A long run of upper case, lower case and digits is a key far more often than it is
              // a name.
              "()(?<![A-Za-z\\d+])(?=[A-Za-z\\d+]{32})(?=[a-z\\d+]{0,64}[A-Z])(?=[A-Z\\d+]{0,64}[a-z])(?=(?:[A-Za-z+]{0,64}\\d){2})[A-Za-z\\d+/=]+")
          .map(Pattern::compile)
          .toList();

  private ErrorExcerpt() {}

  /** The last few lines that are not blank. */
  public static String of(String text) {
    List<String> lines = masked(text.substring(Math.max(0, text.length() - MOST_READ)));
    return String.join("\n", lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size()));
  }

  /** The first few lines, for a message that begins with what matters. */
  public static String beginning(String text) {
    return masked(text.substring(0, Math.min(text.length(), MOST_READ))).stream()
        .limit(MOST_LINES)
        .collect(Collectors.joining("\n"));
  }

  private static List<String> masked(String text) {
    String plain = SecretValues.masked(text.replaceAll("\u001b\\[[\\d;]{0,20}[A-Za-z]", ""));
    for (Pattern secret : SECRETS) {
      plain = secret.matcher(plain).replaceAll("$1" + SecretValues.MASK);
    }
    return plain
        .lines()
        .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ").strip())
        .filter(line -> !line.isEmpty())
        .map(ErrorExcerpt::cut)
        .toList();
  }

  private static String cut(String line) {
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…";
  }
}
