package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.formats.text.SecretValues;
import java.time.temporal.ChronoUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Sets up Logback: one line for each record, on standard error. Libraries log only when something
 * is wrong. It is code and not XML so that a short command starts quickly.
 */
public final class LogSetup extends ContextAwareBase implements Configurator {
  private static final String OWN = "daybreak";

  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(loggers);
    encoder.setCharset(UTF_8);
    encoder.setLayout(new OneLineLayout());
    encoder.start();
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(loggers);
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.start();
    loggers.getLogger("ROOT").addAppender(console);
    loggers.getLogger("ROOT").setLevel(Level.ERROR);
    loggers.getLogger(OWN).setLevel(Level.INFO);
    // Javalin logs a port that is taken before it throws, and Daybreak then says the same itself.
    loggers.getLogger("io.javalin.Javalin").setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** From now on, only warnings and errors. */
  public static void quieten() {
    ((LoggerContext) LoggerFactory.getILoggerFactory()).getLogger(OWN).setLevel(Level.WARN);
  }

  /** A task's name may hold control characters, which must not forge a line or move the cursor. */
  private static final class OneLineLayout extends LayoutBase<ILoggingEvent> {
    @Override
    public String doLayout(ILoggingEvent record) {
      Stream<String> trace =
          record.getThrowableProxy() == null
              ? Stream.empty()
              : ThrowableProxyUtil.asString(record.getThrowableProxy()).replace("\t", "  ").lines();
      String first =
          record.getInstant().truncatedTo(ChronoUnit.SECONDS)
              + " "
              + record.getLevel()
              + " "
              + record.getFormattedMessage();
      return Stream.concat(Stream.of(first), trace)
          .map(line -> Terminal.visible(SecretValues.masked(line)) + "\n")
          .collect(Collectors.joining());
    }
  }
}
