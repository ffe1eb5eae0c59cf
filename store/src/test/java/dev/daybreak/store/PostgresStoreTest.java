package dev.daybreak.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.testing.Postgres;
import dev.daybreak.watch.port.store.SentReportStore;
import dev.daybreak.watch.port.store.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PostgresStoreTest extends StoreContract {
  private String url;

  @Override
  Database connect() throws Exception {
    url = url != null ? url : Postgres.get().database();
    return Database.postgres(url, Database.RUNS, 0);
  }

  @Test
  void aLeaderThatFreezesInsideAWriteIsCutOffAndCanWriteNoMore() throws Exception {
    try (Database other = connect()) {
      PostgresLease first = new PostgresLease(database);
      PostgresLease second = new PostgresLease(other);
      first.renew();
      second.renew();
      assertThat(List.of(first.epoch(), second.epoch())).containsExactly(1L, 0L);
      SentReportStore reports = new SqlStores(database, text -> new Schedule.At(0)).sentReports();
      assertThatThrownBy(
              () ->
                  first.under(
                      1,
                      () ->
                          database.change(
                              handle -> {
                                reports.markSent("frozen", 1);
                                CompletableFuture<Void> takeover =
                                    CompletableFuture.runAsync(
                                        () -> {
                                          other.write(
                                              own ->
                                                  own.execute(
                                                      "UPDATE lease SET expires = '-infinity'"));
                                          second.renew();
                                        },
                                        work -> new Thread(work).start());
                                while (!takeover.isDone()) {
                                  second.unblock();
                                }
                                return 0L;
                              })))
          .isInstanceOf(StoreException.class);
      assertThat(second.epoch()).isEqualTo(2);
      assertThatThrownBy(
              () ->
                  first.under(
                      1,
                      () -> {
                        reports.markSent("late", 1);
                        return 0;
                      }))
          .hasMessageContaining("no longer leads");
      assertThat(List.of(reports.wasSent("frozen"), reports.wasSent("late"))).containsOnly(false);
      first.renew();
      assertThat(first.epoch()).isZero();
    }
  }

  @Test
  void noComplaintHoldsThePassword() {
    Stream.of(
            "postgresql://user:hunter2@127.0.0.1:1/x",
            "jdbc:postgresql://127.0.0.1:1/x?password=hunter2",
            "mysql://user:hunter2@127.0.0.1/x")
        .forEach(
            bad ->
                assertThatThrownBy(() -> Database.postgres(bad, Database.RUNS, 5))
                    .isInstanceOfAny(BadInputException.class, StoreException.class)
                    .hasMessageNotContaining("hunter2"));
  }
}
