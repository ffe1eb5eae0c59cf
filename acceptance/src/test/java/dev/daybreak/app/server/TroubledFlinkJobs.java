package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.formats.json.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/**
 * A real Flink with two TaskManagers, whose jobs move their records freely and yet are in trouble.
 */
final class TroubledFlinkJobs implements AutoCloseable {
  private static final long YEAR_MILLIS = 365 * DAY * 1000;

  private final MiniCluster usual = FlinkCluster.start(2, Map.of());
  private final MiniCluster adaptive =
      FlinkCluster.start(
          1,
          Map.of(
              "jobmanager.scheduler",
              "adaptive",
              "jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling",
              "1s"));
  private final JobGraph rescaled;

  TroubledFlinkJobs() throws Exception {
    long began = System.currentTimeMillis();
    submit(usual, "ok", job -> counted(punctual(job.enableCheckpointing(5000), "orders")));
    submit(
        usual,
        "no-checkpoint",
        job -> {
          job.enableCheckpointing(3000)
              .getCheckpointConfig()
              .setTolerableCheckpointFailureNumber(Integer.MAX_VALUE - 1);
          discard(punctual(job, "orders").rebalance().map(new OversizedState()));
        });
    submit(
        usual,
        "future-record",
        job ->
            counted(
                source(
                    job,
                    "orders",
                    10,
                    Long.MAX_VALUE,
                    timed(
                        (number, none) ->
                            System.currentTimeMillis() + (number == 3 ? YEAR_MILLIS : 0)))));
    submit(
        usual,
        "idle-partition",
        job ->
            counted(
                source(job, "orders", 10, Long.MAX_VALUE, WatermarkStrategy.noWatermarks())
                    .setParallelism(2)
                    .filter(new FirstSubtaskOnly())
                    .assignTimestampsAndWatermarks(
                        timed((number, none) -> System.currentTimeMillis()))));
    submit(
        usual,
        "idle-input",
        job ->
            counted(
                punctual(job, "orders")
                    .union(
                        source(
                            job,
                            "refunds",
                            1e-4,
                            Long.MAX_VALUE,
                            timed((number, none) -> System.currentTimeMillis())))));
    submit(
        usual,
        "join-lagging-input",
        job ->
            counted(
                punctual(job, "orders")
                    .union(
                        source(
                            job,
                            "payments",
                            10,
                            Long.MAX_VALUE,
                            timed(
                                (number, none) ->
                                    began
                                        - HOUR * 1000
                                        + (System.currentTimeMillis() - began) / 10)))));
    submit(
        usual,
        "catching-up",
        job ->
            counted(
                source(
                    job,
                    "orders",
                    10,
                    Long.MAX_VALUE,
                    timed(
                        (number, none) ->
                            began - HOUR * 1000 + (System.currentTimeMillis() - began) * 3))));
    submit(
        usual,
        "finished-branch",
        job -> {
          counted(punctual(job, "orders"));
          discard(
              source(job, "lookup", 100, 5, timed((number, none) -> System.currentTimeMillis()))
                  .rebalance());
        });
    submit(
        usual,
        "crash-loop",
        job ->
            discard(
                punctual(job, "orders")
                    .rebalance()
                    .map(
                        number -> {
                          if (number == 60) {
                            throw new IllegalStateException("cannot parse record 60");
                          }
                          return number;
                        })));
    submit(
        usual,
        "batch-slow",
        job ->
            discard(
                source(
                        job.setRuntimeMode(RuntimeExecutionMode.BATCH),
                        "orders",
                        1e6,
                        20_000,
                        WatermarkStrategy.noWatermarks())
                    .keyBy(number -> number % 50)
                    .map(
                        number -> {
                          Thread.sleep(40);
                          return number;
                        })
                    .name("score")
                    .keyBy(number -> number % 7)
                    .reduce(Math::max)));
    rescaled = submit(adaptive, "rescale", job -> discard(punctual(job, "orders").rebalance()));
  }

  private static final class FirstSubtaskOnly extends RichFilterFunction<Long> {
    @Override
    public boolean filter(Long number) {
      return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0;
    }
  }

  /** Its state is more than the JobManager's checkpoint storage accepts. */
  private static final class OversizedState
      implements MapFunction<Long, Long>, CheckpointedFunction {
    @Override
    public Long map(Long number) {
      return number;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
      context
          .getOperatorStateStore()
          .getListState(new ListStateDescriptor<>("big", byte[].class))
          .add(new byte[6 << 20]);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {}
  }

  private static WatermarkStrategy<Long> timed(SerializableTimestampAssigner<Long> time) {
    return WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner(time);
  }

  private static SingleOutputStreamOperator<Long> source(
      StreamExecutionEnvironment job,
      String name,
      double perSecond,
      long count,
      WatermarkStrategy<Long> watermarks) {
    return job.fromSource(
            new DataGeneratorSource<>(
                number -> number, count, RateLimiterStrategy.perSecond(perSecond), Types.LONG),
            watermarks,
            name)
        .setParallelism(1);
  }

  private static DataStream<Long> punctual(StreamExecutionEnvironment job, String name) {
    return source(
        job, name, 10, Long.MAX_VALUE, timed((number, none) -> System.currentTimeMillis()));
  }

  private static void counted(DataStream<Long> records) {
    discard(
        records
            .keyBy(number -> number % 50)
            .window(TumblingEventTimeWindows.of(Duration.ofSeconds(5)))
            .reduce(Math::max)
            .name("totals"));
  }

  private static void discard(DataStream<Long> records) {
    records.sinkTo(new DiscardingSink<>()).name("out");
  }

  private static JobGraph submit(
      MiniCluster cluster, String name, Consumer<StreamExecutionEnvironment> steps)
      throws Exception {
    StreamExecutionEnvironment job =
        new StreamExecutionEnvironment(
                Configuration.fromMap(
                    Map.of(
                        "restart-strategy.type",
                        "fixed-delay",
                        "restart-strategy.fixed-delay.attempts",
                        "999")))
            .setParallelism(2);
    steps.accept(job);
    var graph = job.getStreamGraph();
    graph.setJobName(name);
    JobGraph submitted = graph.getJobGraph();
    cluster.submitJob(submitted).get();
    return submitted;
  }

  /** The clusters' addresses, by the names that a recording knows them under. */
  Map<String, String> urls() throws Exception {
    return Map.of("usual", FlinkCluster.url(usual), "adaptive", FlinkCluster.url(adaptive));
  }

  void rescale() throws Exception {
    Map<String, Object> wanted = new HashMap<>();
    rescaled
        .getVertices()
        .forEach(
            vertex ->
                wanted.put(
                    vertex.getID().toString(),
                    Map.of(
                        "parallelism",
                        Map.of("lowerBound", 1, "upperBound", vertex.getParallelism() + 1))));
    assertThat(
            new Client(FlinkCluster.url(adaptive), "")
                .send(
                    "PUT",
                    "/jobs/" + rescaled.getJobID() + "/resource-requirements",
                    Json.text(wanted).getBytes(UTF_8))
                .statusCode())
        .isEqualTo(200);
  }

  @Override
  public void close() {
    CompletableFuture.allOf(usual.closeAsync(), adaptive.closeAsync()).join();
  }
}
