package dev.daybreak.formats.prometheus;

import com.google.protobuf.CodedInputStream;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.LabelQuery;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.xerial.snappy.Snappy;

/**
 * Reads Prometheus remote-write requests. The label {@code job} becomes the app, and {@code
 * instance} the host.
 */
public final class RemoteWrite {
  // Protobuf tags. Each combines a field's number and its wire type.
  private static final int FIRST_BYTES = 1 << 3 | 2;
  private static final int SECOND_BYTES = 2 << 3 | 2;
  private static final int HISTOGRAM = 4 << 3 | 2;
  private static final int VALUE = 1 << 3 | 1;
  private static final int TIME = 2 << 3;

  private RemoteWrite() {}

  /** How long the body says that it is after decompression. */
  public static long size(byte[] body) {
    try {
      return Integer.toUnsignedLong(CodedInputStream.newInstance(body).readRawVarint32());
    } catch (IOException e) {
      throw unreadable();
    }
  }

  /** Decompresses and reads a request. The caller must check its {@link #size} first. */
  public static Samples read(byte[] body) {
    try {
      if (!Snappy.isValidCompressedBuffer(body)) {
        throw unreadable();
      }
      CodedInputStream in = CodedInputStream.newInstance(Snappy.uncompress(body));
      Samples samples = new Samples();
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        if (tag == FIRST_BYTES) {
          series(in, samples);
        } else {
          in.skipField(tag);
        }
      }
      return samples;
    } catch (IOException e) {
      throw unreadable();
    }
  }

  private static BadInputException unreadable() {
    return new BadInputException(FormatPhrase.NOT_REMOTE_WRITE.text());
  }

  /**
   * Fields may come in any order, so the series is named only at its end. Most of ingest's time
   * goes here.
   */
  private static void series(CodedInputStream in, Samples samples) throws IOException {
    int outer = in.pushLimit(in.readRawVarint32());
    int first = samples.size();
    SeriesLabels labels = new SeriesLabels();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (tag == FIRST_BYTES || tag == SECOND_BYTES) {
        int own = in.pushLimit(in.readRawVarint32());
        if (tag == FIRST_BYTES) {
          label(in, labels);
        } else {
          sample(in, samples);
        }
        in.popLimit(own);
      } else {
        in.skipField(tag);
        if (tag == HISTOGRAM) {
          samples.skipHistogram();
        }
      }
    }
    in.popLimit(outer);
    samples.since(first, labels.key(), labels.name.endsWith("_total") ? "COUNTER" : "");
  }

  private static final class SeriesLabels {
    String name = "";
    private String app = "";
    private String host = "";
    private final SortedMap<String, String> others = new TreeMap<>();

    void put(String label, String value) {
      switch (label) {
        case LabelQuery.NAME -> name = value;
        case LabelQuery.APP -> app = value;
        case LabelQuery.HOST -> host = value;
        default -> others.put(checked(label), value);
      }
    }

    private static String checked(String label) {
      boolean valid = !label.isEmpty();
      for (int i = 0; i < label.length(); i++) {
        valid &= label.charAt(i) > ' ' && label.charAt(i) != '=' && label.charAt(i) != ',';
      }
      if (!valid) {
        throw new BadInputException(FormatPhrase.NOT_A_LABEL_NAME.text(Text.quote(label)));
      }
      return label;
    }

    SeriesKey key() {
      StringJoiner rest = new StringJoiner(",");
      others.forEach((label, value) -> rest.add(SeriesKey.label(label, value)));
      return new SeriesKey(name, rest.toString(), app, "", host);
    }
  }

  private static void label(CodedInputStream in, SeriesLabels labels) throws IOException {
    String name = "";
    String value = "";
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (tag) {
        case FIRST_BYTES -> name = in.readString();
        case SECOND_BYTES -> value = in.readString();
        default -> in.skipField(tag);
      }
    }

    if (!value.isEmpty()) {
      labels.put(name, value);
    }
  }

  /** Protobuf leaves out fields that are 0, so both start as 0. */
  private static void sample(CodedInputStream in, Samples samples) throws IOException {
    double value = 0;
    long at = 0;
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (tag) {
        case VALUE -> value = in.readDouble();
        case TIME -> at = in.readInt64();
        default -> in.skipField(tag);
      }
    }
    samples.add(at, value);
  }
}
