package dev.daybreak.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.config.Config;
import com.hazelcast.core.HazelcastInstance;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.remote.JMXConnectorServerFactory;
import javax.management.remote.JMXServiceURL;

/**
 * A real member in a process of its own, with JMX on loopback. It takes orders from its standard
 * input.
 */
final class HazelcastMember {
  private HazelcastMember() {}

  /** The work, which takes real time. */
  record Pause(long millis) implements Callable<Long>, Serializable {
    @Override
    public Long call() throws InterruptedException {
      Thread.sleep(millis);
      return millis;
    }
  }

  /** A periodic task has to be a Runnable. */
  record Tick(long millis) implements Runnable, Serializable {
    @Override
    public void run() {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
  }

  /** Its JMX port, its own port, and the first member's port. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static void main(String[] ports) throws Exception {
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
    RMIServerSocketFactory loopback =
        port -> new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
    Registry registry = LocateRegistry.createRegistry(Integer.parseInt(ports[0]), null, loopback);
    JMXConnectorServerFactory.newJMXConnectorServer(
            new JMXServiceURL(
                "service:jmx:rmi://127.0.0.1/jndi/rmi://127.0.0.1:" + ports[0] + "/jmxrmi"),
            Map.of("jmx.remote.rmi.server.socket.factory", loopback),
            ManagementFactory.getPlatformMBeanServer())
        .start();
    Config config =
        new Config()
            .setProperty("hazelcast.phone.home.enabled", "false")
            .setProperty("hazelcast.socket.bind.any", "false")
            .setProperty("hazelcast.logging.type", "none")
            .setProperty("hazelcast.wait.seconds.before.join", "0");
    config
        .getNetworkConfig()
        .setPort(Integer.parseInt(ports[1]))
        .setPortAutoIncrement(false)
        .getInterfaces()
        .setEnabled(true)
        .addInterface("127.0.0.1");
    var join = config.getNetworkConfig().getJoin();
    join.getAutoDetectionConfig().setEnabled(false);
    join.getMulticastConfig().setEnabled(false);
    Stream.of(
            join.getAwsConfig(),
            join.getGcpConfig(),
            join.getAzureConfig(),
            join.getKubernetesConfig(),
            join.getEurekaConfig())
        .forEach(cloud -> cloud.setEnabled(false));
    join.getTcpIpConfig().setEnabled(true).addMember("127.0.0.1:" + ports[2]);
    config.getMetricsConfig().setCollectionFrequencySeconds(1);
    config.getExecutorConfig("bounded").setPoolSize(1).setQueueCapacity(2);
    config.getExecutorConfig("export").setPoolSize(1);
    config.getExecutorConfig("first-is-long").setPoolSize(1);
    config.getExecutorConfig("three-stuck").setPoolSize(4);
    config.getScheduledExecutorConfig("cancel-hang").setPoolSize(1);
    config.getDurableExecutorConfig("refusing").setPoolSize(1).setCapacity(3);
    config.getScheduledExecutorConfig("overrun").setPoolSize(1);
    config.getExecutorConfig("quiet").setStatisticsEnabled(false);
    HazelcastInstance member = com.hazelcast.core.Hazelcast.newHazelcastInstance(config);
    System.out.println("up with " + registry.list().length);
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (orders.readLine() != null) {
      List<Future<Long>> work = new ArrayList<>();
      for (var target : member.getCluster().getMembers()) {
        for (int i = 0; i < (target.localMember() ? 4 : 2); i++) {
          work.add(member.getExecutorService("a,b=\"c\"").submitToMember(new Pause(100), target));
        }
        work.add(
            member
                .getScheduledExecutorService("timer")
                .scheduleOnMember(new Pause(100), target, 2, TimeUnit.SECONDS));
        member
            .getScheduledExecutorService("timer")
            .scheduleOnMember(new Pause(100), target, 1, TimeUnit.HOURS);
      }
      for (int i = 0; i < 10; i++) {
        work.add(member.getDurableExecutorService("ledger").submitToKeyOwner(new Pause(100), i));
      }
      work.add(member.getExecutorService("quiet").submit(new Pause(1)));
      for (Future<Long> one : work) {
        one.get();
      }
      hideTrouble(member);
      for (int i = 0; i < 200; i++) {
        member
            .getExecutorService("export")
            .submitToMember(new Pause(400), member.getCluster().getLocalMember());
        if (i < 6) {
          member
              .getExecutorService("bounded")
              .submitToMember(new Pause(600_000), member.getCluster().getLocalMember());
        }
        Thread.sleep(i == 0 || i == 199 ? 1500 : 0);
      }
      System.out.println("done");
    }
    Runtime.getRuntime().halt(0);
  }

  /** Trouble that the plain counts do not show. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void hideTrouble(HazelcastInstance member) throws Exception {
    var self = member.getCluster().getLocalMember();
    var timers = member.getScheduledExecutorService("cancel-hang");
    timers.scheduleOnMember(new Pause(1), self, 0, TimeUnit.SECONDS).get();
    timers.scheduleOnMember(new Pause(1), self, 1, TimeUnit.HOURS).cancel(false);
    timers.scheduleOnMember(new Pause(600_000), self, 0, TimeUnit.SECONDS);
    member
        .getScheduledExecutorService("overrun")
        .scheduleOnMemberAtFixedRate(new Tick(900), self, 0, 100, TimeUnit.MILLISECONDS);
    for (int i = 0; i < 3; i++) {
      member.getExecutorService("three-stuck").submitToMember(new Pause(600_000), self);
      member.getExecutorService("first-is-long").submitToMember(new Pause(600_000), self);
    }
    int key =
        IntStream.range(0, 1000)
            .filter(one -> member.getPartitionService().getPartition(one).getOwner().localMember())
            .findFirst()
            .orElseThrow();
    Executors.newSingleThreadScheduledExecutor()
        .scheduleAtFixedRate(
            () -> {
              member.getExecutorService("three-stuck").submitToMember(new Pause(5), self);
              member.getDurableExecutorService("refusing").submitToKeyOwner(new Pause(600), key);
            },
            0,
            150,
            TimeUnit.MILLISECONDS);
  }
}
