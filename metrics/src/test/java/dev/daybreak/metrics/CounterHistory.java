package dev.daybreak.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Counters on hosts that come and go, restart and fall silent, with what each has truly counted.
 */
final class CounterHistory {
  /** The {@code counted} is what was added to it since the sample before. */
  record CounterSample(String host, long at, double value, double counted, long interval) {}

  final List<CounterSample> samples = new ArrayList<>();

  CounterHistory(Random random, long from, long until, int each) {
    for (String host : List.of("h1", "h2", "h3", "h4")) {
      long at = from + random.nextLong((until - from) / 3);
      double value = 1_000_000 + random.nextInt(1000);
      samples.add(new CounterSample(host, at, value, 0, 0));
      for (int i = 0; i < each; i++) {
        int luck = random.nextInt(each);
        long interval =
            1
                + random.nextLong(
                    luck < 2
                        ? 30 * MetricsContract.HR
                        : luck < 6 ? 2 * MetricsContract.HR : 3 * MetricsContract.MIN);
        int counted = random.nextInt(100);
        // A reset can be seen only if the counter is then below its last sample.
        value = (random.nextInt(8) == 0 && counted < value ? 0 : value) + counted;
        at += interval;
        if (at < until) {
          samples.add(new CounterSample(host, at, value, counted, interval));
        }
      }
    }
  }
}
