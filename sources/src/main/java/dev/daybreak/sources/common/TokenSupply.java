package dev.daybreak.sources.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.formats.text.ErrorExcerpt;
import dev.daybreak.formats.text.SecretValues;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a scheduler's token or password comes from: the configuration, a file that is refreshed, or
 * a command.
 */
public final class TokenSupply {
  /** The keys that {@link #read} reads. */
  public static final String KEYS = "token token_file token_command";

  private static final long COMMAND_PATIENCE_SECONDS = 30;
  private static final int LONGEST = 16_384;

  private final Supplier<String> reader;
  private final long lasts;
  private @Nullable String known;
  private long readAtNanos;

  private TokenSupply(Supplier<String> reader, Duration lasts) {
    this.reader = reader;
    this.lasts = lasts.toNanos();
  }

  public static TokenSupply fixed(String secret) {
    return new TokenSupply(() -> secret, Duration.ZERO);
  }

  /** It gives an empty token if none of the keys is there. */
  public static TokenSupply read(YamlValue keys, Secrets secrets) {
    if (Stream.of(KEYS.split(" ", -1)).filter(key -> keys.get(key).present()).count() > 1) {
      throw keys.error(ConfigPhrase.SEVERAL_TOKENS.text());
    }
    if (keys.get("token_file").present()) {
      Path file = keys.get("token_file").path();
      return new TokenSupply(() -> checked(fromFile(file), "token_file"), Duration.ofSeconds(1));
    }
    if (keys.get("token_command").present()) {
      // The shell fills in the variables, so that no value is ever read as a part of the command.
      String command = keys.get("token_command").text();
      return new TokenSupply(
          () ->
              checked(fromCommand(command, requireNonNull(secrets.environment())), "token_command"),
          Duration.ofMinutes(10));
    }
    return fixed(secrets.header(keys.get("token")));
  }

  /**
   * Returns the current token.
   *
   * @throws SourceException if the file or the command gives no token
   */
  public synchronized String get() {
    if (known == null || System.nanoTime() - readAtNanos >= lasts) {
      known = reader.get();
      readAtNanos = System.nanoTime();
    }
    return known;
  }

  /** The scheduler has refused the token, so the next {@link #get} fetches a new one. */
  public synchronized void expire() {
    known = null;
  }

  private static String checked(String text, String key) {
    if (!text.strip().matches("\\p{Graph}{1," + LONGEST + "}")) {
      throw new SourceException(SourcePhrase.NOT_A_TOKEN.text(key));
    }
    return text.strip();
  }

  private static String fromFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(2 * LONGEST), UTF_8);
    } catch (IOException e) {
      throw new SourceException(TextFile.unreadable(file, e).text());
    }
  }

  private static String fromCommand(String command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", command);
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        CompletableFuture<String> out = readAside(process.getInputStream());
        CompletableFuture<String> errors = readAside(process.getErrorStream());
        int exit = process.onExit().get(COMMAND_PATIENCE_SECONDS, TimeUnit.SECONDS).exitValue();
        if (exit != 0) {
          throw new SourceException(
              SourcePhrase.TOKEN_COMMAND_FAILED.text(
                  exit,
                  ErrorExcerpt.of(
                          SecretValues.masked(
                              errors.get(1, TimeUnit.SECONDS), arguments(command, environment)))
                      .replace('\n', ' ')));
        }
        return out.get(1, TimeUnit.SECONDS);
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    } catch (IOException | ExecutionException | TimeoutException e) {
      throw new SourceException(SourcePhrase.TOKEN_COMMAND_DID_NOT_END.text());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SourceException(HttpPhrase.INTERRUPTED.text());
    }
  }

  /**
   * A command's arguments and the values in its environment, longest first. Its errors often repeat
   * them.
   */
  private static List<String> arguments(String command, Map<String, String> environment) {
    return Stream.concat(
            environment.values().stream(),
            Stream.of(command.strip().split("[\\s\"'=:;|&(){}$]+", -1)).skip(1))
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  private static CompletableFuture<String> readAside(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return new String(stream.readNBytes(2 * LONGEST), UTF_8);
          } catch (IOException e) {
            return "";
          }
        },
        work -> {
          Thread thread = new Thread(work, "token command");
          thread.setDaemon(true);
          thread.start();
        });
  }
}
