package dev.daybreak.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What some tests need from outside the project. Without it they are skipped, but fail in CI. */
public final class Outside {
  /** The project's folder. Each module's tests run in a folder just below it. */
  public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

  private Outside() {}

  public static Path shared(String name) {
    Path path = ROOT.resolveSibling("shared").resolve(name);
    require(Files.exists(path), "../shared/" + name);
    return path;
  }

  public static Path program(String name) {
    Optional<Path> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), "the program " + name);
    return found.orElseThrow();
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** A main class of the tests' own class path, in a process that starts quickly. */
  public static ProcessBuilder java(Class<?> main, Object... arguments) {
    return new ProcessBuilder(
        Stream.concat(
                Stream.of(
                    Path.of(System.getProperty("java.home"), "bin", "java"),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    main.getName()),
                Arrays.stream(arguments))
            .map(Object::toString)
            .toList());
  }

  public static void require(boolean present, String what) {
    assertThat(present || !"true".equals(System.getenv("CI"))).as("CI needs " + what).isTrue();
    Assumptions.assumeTrue(present, "needs " + what);
  }

  /** Runs a program to its end, and returns what it printed. */
  public static String output(Object... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
