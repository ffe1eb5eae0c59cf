package dev.daybreak.app.server;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a bench. */
abstract class OnBench {
  @TempDir Path folder;
  Bench bench;
  Hook hook;

  @BeforeEach
  void setUpBench() {
    bench = new Bench(folder);
    hook = bench.hook;
  }

  @AfterEach
  void closeBench() {
    bench.close();
  }

  /** The texts of the events of one type that the webhook has got. */
  List<String> texts(String type) {
    return hook.events(type).stream().map(event -> event.path("text").asText()).toList();
  }
}
