package dev.daybreak.metrics;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The raw samples of neighbouring series in one five-minute window, which are stored as one value.
 *
 * <p>The bytes are part of the stored format. Samples are in order of series and then time. Each
 * begins with a byte whose top bit says that two numbers follow: how far the series and the time
 * move from the sample before. Otherwise they move as they last did. The value is XORed with the
 * one before. The byte's next four bits say how many of those bytes follow, and its last three how
 * many zero bytes were cut from their end.
 */
final class SampleBlock {
  static final int SERIES = 128;
  private static final int NEW_STEPS = 0x80;
  private static final int LONGEST_SAMPLE = 1 + 2 + 3 + Long.BYTES;
  private static final int TIME_BITS = 19;

  final long since;
  final int shard;

  /**
   * For each sample, its series and time in the high half, and its index in {@code values} in the
   * low half.
   */
  private long[] places = new long[SERIES];

  private double[] values = new double[SERIES];
  private int size;

  SampleBlock(long since, int shard) {
    this.since = since;
    this.shard = shard;
  }

  /** A sample replaces an earlier one of the same series and time. */
  void add(int series, long at, double value) {
    if (size == places.length) {
      places = Arrays.copyOf(places, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    places[size] = ((long) (series % SERIES) << TIME_BITS | (at - since)) << Integer.SIZE | size;
    values[size++] = value;
  }

  /** Gives the samples in order of series and then time. */
  void giveTo(SampleStorage.SampleConsumer taker) {
    Arrays.sort(places, 0, size);
    for (int i = 0; i < size; i++) {
      int place = (int) (places[i] >>> Integer.SIZE);
      if (i + 1 == size || places[i + 1] >>> Integer.SIZE != place) {
        taker.take(
            shard * SERIES + (place >>> TIME_BITS),
            since + (place & ((1 << TIME_BITS) - 1)),
            values[(int) places[i]]);
      }
    }
  }

  byte[] encode() {
    byte[] room = new byte[size * LONGEST_SAMPLE];
    BlockCursor cursor = new BlockCursor(ByteBuffer.wrap(room));
    giveTo(cursor::write);
    return Arrays.copyOf(room, cursor.bytes.position());
  }

  /** Adds the samples of a stored block of the same window and shard. */
  void decode(byte[] stored) {
    BlockCursor cursor = new BlockCursor(ByteBuffer.wrap(stored));
    while (cursor.bytes.hasRemaining()) {
      cursor.read();
    }
  }

  /** The sample that was last written or read. */
  private final class BlockCursor {
    final ByteBuffer bytes;
    private int series = shard * SERIES;
    private long at = since;
    private long bits;
    private int seriesStep;
    private int timeStep;

    BlockCursor(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    void write(int nextSeries, long nextAt, double value) {
      long changed = bits ^ Double.doubleToRawLongBits(value);
      int cut = changed == 0 ? 0 : Long.numberOfTrailingZeros(changed) / Byte.SIZE;
      int length = Long.BYTES - Long.numberOfLeadingZeros(changed) / Byte.SIZE - cut;
      boolean newSteps = nextSeries != series + seriesStep || nextAt != at + timeStep;
      bytes.put((byte) ((newSteps ? NEW_STEPS : 0) | length << 3 | cut));
      if (newSteps) {
        seriesStep = nextSeries - series;
        timeStep = (int) (nextAt - at);
        writeNumber(seriesStep);
        writeNumber(timeStep);
      }
      for (int i = 0; i < length; i++) {
        bytes.put((byte) (changed >>> ((cut + i) * Byte.SIZE)));
      }
      series = nextSeries;
      at = nextAt;
      bits ^= changed;
    }

    void read() {
      int head = bytes.get();
      if ((head & NEW_STEPS) != 0) {
        seriesStep = readNumber();
        timeStep = readNumber();
      }
      for (int i = 0; i < (head >> 3 & 0xf); i++) {
        bits ^= (bytes.get() & 0xffL) << (((head & 7) + i) * Byte.SIZE);
      }
      series += seriesStep;
      at += timeStep;
      add(series, at, Double.longBitsToDouble(bits));
    }

    /** Seven bits to a byte, lowest first, with the sign in the lowest bit. */
    private void writeNumber(int number) {
      int left = number << 1 ^ number >> 31;
      for (; left >= 0x80; left >>>= 7) {
        bytes.put((byte) (left | 0x80));
      }
      bytes.put((byte) left);
    }

    private int readNumber() {
      int number = 0;
      for (int shift = 0, next = -1; next < 0; shift += 7) {
        next = bytes.get();
        number |= (next & 0x7f) << shift;
      }
      return number >>> 1 ^ -(number & 1);
    }
  }
}
