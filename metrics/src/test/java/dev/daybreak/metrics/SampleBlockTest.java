package dev.daybreak.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SampleBlockTest {
  private static List<String> samples(SampleBlock block) {
    List<String> all = new ArrayList<>();
    block.giveTo((series, at, value) -> all.add(series + " " + at + " " + value));
    return all;
  }

  @Test
  void everyBitComesBackInOrderAndTheLastOfARepeatWins() {
    Random random = new Random(1);
    double[] odd = {0, -0.0, 1, 256, Double.MIN_VALUE, -1e290};
    SampleBlock merged = new SampleBlock(600_000, 3);
    SortedMap<Long, String> expected = new TreeMap<>();
    for (int part = 0; part < 50; part++) {
      SampleBlock block = new SampleBlock(600_000, 3);
      for (int i = random.nextInt(400); i >= 0; i--) {
        int series = 384 + random.nextInt(128);
        int at =
            600_000
                + (random.nextBoolean() ? random.nextInt(300_000) : 299_999 * random.nextInt(2));
        double value =
            random.nextBoolean() ? odd[random.nextInt(odd.length)] : random.nextGaussian();
        block.add(series, at, value);
        expected.put(series * 1_000_000L + at, series + " " + at + " " + value);
      }
      merged.decode(block.encode());
    }
    SampleBlock again = new SampleBlock(600_000, 3);
    again.decode(merged.encode());
    assertThat(samples(again)).isEqualTo(List.copyOf(expected.values()));
  }

  @Test
  void theBytesOfFormat5StayReadable() {
    SampleBlock block = new SampleBlock(300_000, 1);
    block.decode(HexFormat.of().parseHex("960400f03f8000a09c0116f07f"));
    assertThat(samples(block))
        .containsExactly("130 300000 1.0", "130 310000 1.0", "130 320000 2.0");
  }
}
