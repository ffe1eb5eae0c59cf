package dev.daybreak.testing;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL on loopback, which is started when first needed and goes with the tests. */
public final class Postgres {
  private static Postgres running;

  private final Path programs;
  private final Path folder = Files.createTempDirectory("daybreak-postgres");
  private final int port = Outside.freePort();
  private int databases;

  private Postgres(Path programs) throws Exception {
    this.programs = programs;
    if (asRoot()) {
      Outside.output("chown", "nobody", folder);
    }
    run(
        "initdb",
        "--no-sync",
        "--auth=trust",
        "--username=daybreak",
        "--encoding=UTF8",
        "--locale=C");
    start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    assertThatCode(
                            () -> {
                              stop();
                              Outside.output("rm", "-rf", folder);
                            })
                        .doesNotThrowAnyException()));
  }

  /** Debian keeps its programs off the path. */
  public static synchronized Postgres get() throws Exception {
    if (running == null) {
      Optional<Path> debian =
          Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
              .flatMap(Arrays::stream)
              .map(version -> version.toPath().resolve("bin/initdb"))
              .filter(Files::isExecutable)
              .max(Comparator.naturalOrder());
      running = new Postgres(debian.orElseGet(() -> Outside.program("initdb")).getParent());
    }
    return running;
  }

  /** It will not run as root. */
  private static boolean asRoot() {
    return System.getProperty("user.name").equals("root");
  }

  private void run(String program, String... arguments) throws Exception {
    Outside.output(
        Stream.of(
                asRoot() ? Stream.of("runuser", "-u", "nobody", "--") : Stream.empty(),
                Stream.of(programs.resolve(program), "-D", folder.resolve("data")),
                Stream.of(arguments))
            .flatMap(words -> words)
            .toArray());
  }

  public void start() throws Exception {
    run(
        "pg_ctl",
        "-w",
        "-l",
        folder.resolve("log").toString(),
        "-o",
        "-h 127.0.0.1 -p " + port + " -k ''",
        "start");
  }

  /** As a crash would. */
  public void stop() throws Exception {
    run("pg_ctl", "-w", "-m", "immediate", "stop");
  }

  /** The URL of a new, empty database. */
  public synchronized String database() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=daybreak");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE d" + ++databases);
    }
    return "postgresql://daybreak:p%40ss@127.0.0.1:" + port + "/d" + databases;
  }
}
