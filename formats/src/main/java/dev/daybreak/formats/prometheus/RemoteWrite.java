package dev.daybreak.formats.prometheus;

import dev.daybreak.core.metric.LabelQuery;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.CodedInputStream;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.util.Map;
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
          series(in.readByteArray(), samples);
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

  /** Fields may come in any order, so the labels are read in a pass of their own. */
  private static void series(byte[] bytes, Samples samples) throws IOException {
    SortedMap<String, String> labels = new TreeMap<>();
    each(bytes, FIRST_BYTES, in -> label(in, labels));
    String name = requireNonNullElse(labels.remove(LabelQuery.NAME), "");
    String app = requireNonNullElse(labels.remove(LabelQuery.APP), "");
    String host = requireNonNullElse(labels.remove(LabelQuery.HOST), "");
    StringJoiner rest = new StringJoiner(",");
    labels.forEach((label, value) -> rest.add(SeriesKey.label(label, value)));
    samples.of(
        new SeriesKey(name, rest.toString(), app, "", host),
        name.endsWith("_total") ? "COUNTER" : "",
        "");
    each(bytes, SECOND_BYTES, in -> sample(in, samples));
each(bytes, HISTOGRAM, in -> {
  in.skipMessage();
  samples.skipHistogram();
});
  }

  private interface MessageReader {
    void read(CodedInputStream in) throws IOException;
  }

  private static void each(byte[] bytes, int wanted, MessageReader part) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (tag == wanted) {
        int outer = in.pushLimit(in.readRawVarint32());
        part.read(in);
        in.popLimit(outer);
      } else {
        in.skipField(tag);
      }
    }
  }

  private static void label(CodedInputStream in, Map<String, String> labels) throws IOException {
    String name = "";
    String value = "";
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (tag) {
        case FIRST_BYTES -> name = in.readString();
        case SECOND_BYTES -> value = in.readString();
        default -> in.skipField(tag);
      }
    }
    if (name.isEmpty()
        || name.chars().anyMatch(text -> text == '=' || text == ',' || text <= ' ')) {
      throw new BadInputException(FormatPhrase.NOT_A_LABEL_NAME.text(Text.quote(name)));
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
