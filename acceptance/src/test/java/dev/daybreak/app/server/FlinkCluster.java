package dev.daybreak.app.server;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** A real Flink on loopback, with one job for each kind of trouble. */
@SuppressWarnings("deprecation")
final class FlinkCluster {
  /** The event time that the healthy jobs give their records. */
  static final AtomicLong EVENT_TIME = new AtomicLong(Long.MIN_VALUE + 1);

  private static final String PAYLOAD = "x".repeat(1000);

  final String url;
  private final MiniCluster cluster;

  static MiniCluster start(int taskManagers, Map<String, String> more) throws Exception {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "rest.bind-port",
                "0",
                "metrics.fetcher.update-interval",
                "1 s",
                "taskmanager.memory.segment-size",
                "4kb",
                "taskmanager.memory.network.min",
                "16mb",
                "taskmanager.memory.network.max",
                "16mb"));
    Stream.of(
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host")
        .forEach(key -> settings.put(key, "127.0.0.1"));
    settings.putAll(more);
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(settings))
                .setCommonBindAddress("127.0.0.1")
                .setNumTaskManagers(taskManagers)
                .setNumSlotsPerTaskManager(20)
                .build());
    cluster.start();
    return cluster;
  }

  static String url(MiniCluster cluster) throws Exception {
    return "http://127.0.0.1:" + cluster.getRestAddress().get().getPort();
  }

  FlinkCluster() throws Exception {
    cluster = start(1, Map.of());
    url = url(cluster);
    job(
        "slow-middle",
        2000,
        in ->
            discard(
                in.map(pause(0))
                    .name("parse")
                    .rebalance()
                    .map(pause(20))
                    .name("enrich")
                    .setParallelism(2)));
    job(
        "slow-sink",
        2000,
        in -> in.map(pause(0)).name("parse").addSink(new SlowSink()).name("write"));
    job(
        "slow-branch",
        2000,
        in -> {
          discard(in.map(pause(0)).name("quick"));
          discard(in.map(pause(20)).name("slow"));
        });
    job(
        "key-skew",
        2000,
        in ->
            discard(
                in.keyBy(record -> record.hashCode() % 12 == 0 ? record : "hot")
                    .map(pause(20))
                    .name("per-key")
                    .setParallelism(4)));
    job("chained-healthy", 20, in -> discard(in.map(pause(1))));
    job("chained-slow", 2000, in -> discard(in.map(pause(20)).filter(record -> false)));
    job("hang", 50, in -> discard(in.map(pause(3_600_000)).name("stuck")));
    job("no-input", 0.0001, FlinkCluster::discard);
    job("healthy", 20, in -> discard(in.map(pause(1)).name("light")));
  }

  private void job(String name, double perSecond, Consumer<DataStream<String>> steps)
      throws Exception {
    StreamExecutionEnvironment environment =
        new StreamExecutionEnvironment().setParallelism(1).enableCheckpointing(2000);
    if (!name.startsWith("chained")) {
      environment.disableOperatorChaining();
    }
    // A watermark never goes back, so the jobs whose event time a test sets have none until then.
    boolean set = name.endsWith("healthy");
    steps.accept(
        environment.fromSource(
            new DataGeneratorSource<>(
                index -> index + PAYLOAD,
                Long.MAX_VALUE,
                RateLimiterStrategy.perSecond(perSecond),
                Types.STRING),
            WatermarkStrategy.<String>forMonotonousTimestamps()
                .withTimestampAssigner(
                    (record, time) -> set ? EVENT_TIME.get() : System.currentTimeMillis()),
            "records"));
    var graph = environment.getStreamGraph();
    graph.setJobName(name);
    cluster.submitJob(graph.getJobGraph()).get();
  }

  private static void discard(DataStream<String> records) {
    records.sinkTo(new DiscardingSink<>()).name("out");
  }

  /** The work that a job does, which takes real time. */
  private static MapFunction<String, String> pause(long millis) {
    return record -> {
      Thread.sleep(millis);
      return record;
    };
  }

  private static final class SlowSink implements SinkFunction<String> {
    @Override
    public void invoke(String record) throws InterruptedException {
      Thread.sleep(20);
    }
  }

  void stop() throws Exception {
    cluster.close();
  }
}
