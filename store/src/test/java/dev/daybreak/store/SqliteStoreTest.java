package dev.daybreak.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
  @TempDir Path folder;

  @Override
  Database connect() {
    return Database.sqlite(folder.resolve("a b?c#%.db"), Database.RUNS);
  }

  @Test
  void aFileHasTheNameThatItWasGivenAndAnotherKindIsRefused() throws IOException {
    assertThat(folder.resolve("a b?c#%.db")).exists();
    Path text =
        Files.writeString(
            folder.resolve("text"), "not a database, but long enough to have a header".repeat(9));
    assertThatThrownBy(() -> Database.sqlite(text, Database.RUNS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cannot be opened");
  }
}
