package dev.daybreak.formats.prometheus;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnknownFieldSet;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.FormatPhrase;
import java.io.IOException;
import java.util.List;

/** The few parts of Protobuf's wire format that Prometheus's messages need. */
final class ProtobufFields {
  private ProtobufFields() {}

  /** The top-level fields of a message. */
  static UnknownFieldSet parse(ByteString message) {
    try {
      return UnknownFieldSet.parseFrom(message);
    } catch (IOException e) {
      throw new BadInputException(FormatPhrase.NOT_REMOTE_READ.text());
    }
  }

  static List<UnknownFieldSet> messages(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().stream()
        .map(ProtobufFields::parse)
        .toList();
  }

  /** Protobuf leaves out a field that is 0 or empty. */
  static long number(UnknownFieldSet message, int field) {
    return message.getField(field).getVarintList().stream().findFirst().orElse(0L);
  }

  static String text(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().stream()
        .findFirst()
        .orElse(ByteString.EMPTY)
        .toStringUtf8();
  }

  /** Writes a message's fields. */
  interface FieldWriter {
    void write(CodedOutputStream out) throws IOException;
  }

  static ByteString message(FieldWriter fields) throws IOException {
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 64);
    fields.write(out);
    out.flush();
    return bytes.toByteString();
  }
}
