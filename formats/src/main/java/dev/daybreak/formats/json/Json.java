package dev.daybreak.formats.json;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The shared Jackson mapper, and helpers that read other programs' JSON within limits. */
public final class Json {
  private static final int DEEPEST = 100;

  /** A JSON tree takes up to 50 bytes for each token, so this limits a tree to 50 MB. */
  private static final int MOST_TOKENS = 1_000_000;

  private static final int MOST_ITEMS = 1_000_000;
  public static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
              .build());

  private Json() {}

  public static String text(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads what {@link #text} wrote. */
  public static <T> T read(String text, Class<T> type) {
    try {
      return MAPPER.readValue(text, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a request that is one object. */
  public static JsonNode object(InputStream body) throws IOException {
    try (JsonParser parser = MAPPER.createParser(body)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadInputException(FormatPhrase.BODY_NOT_AN_OBJECT.text());
      }
      JsonNode object = tree(parser);
      expectEnd(parser);
      return object;
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }
  }

  /** Reads a request that is an array, an item at a time. An error includes the item's index. */
  public static <T> List<T> array(InputStream body, Function<JsonNode, T> reader)
      throws IOException {
    List<T> items = new ArrayList<>();
    try (JsonParser parser = MAPPER.createParser(body)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw new BadInputException(FormatPhrase.BODY_NOT_AN_ARRAY.text());
      }
      forEachItem(parser, item -> items.add(reader.apply(item)));
      expectEnd(parser);
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }
    return items;
  }

  /**
   * Reads a request that is an object with one long array, an item at a time. Returns its other
   * fields.
   */
  public static JsonNode field(InputStream body, String array, Consumer<JsonNode> reader)
      throws IOException {
    try (JsonParser parser = MAPPER.createParser(body)) {
      parser.enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature());
      ObjectNode others = MAPPER.createObjectNode();
      TokenLimitedParser counted = new TokenLimitedParser(parser);
      boolean found = false;
      boolean object = parser.nextToken() == JsonToken.START_OBJECT;
      for (String name = object ? parser.nextFieldName() : null;
          name != null;
          name = counted.nextFieldName()) {
        if (counted.nextToken() == JsonToken.START_ARRAY && name.equals(array)) {
          found = true;
          forEachItem(parser, reader);
        } else {
          others.set(name, counted.tree());
        }
      }
      if (!found) {
        throw new BadInputException(FormatPhrase.BODY_LACKS_ARRAY.text(array));
      }
      expectEnd(parser);
      return others;
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }
  }

  private static void forEachItem(JsonParser parser, Consumer<JsonNode> reader) throws IOException {
    for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      if (index == MOST_ITEMS) {
        throw new BadInputException(FormatPhrase.ARRAY_TOO_LONG.text());
      }
      JsonNode item = tree(parser);
      try {
        reader.accept(item);
      } catch (BadInputException e) {
        throw e.at(
            FormatPhrase.ITEM.text(
                index,
                item.path("task").isTextual()
                    ? FormatPhrase.TASK.text(Text.quote(item.path("task").asText()))
                    : ""));
      }
    }
  }

  /** Reads another program's reply. */
  public static JsonNode tree(String text) throws IOException {
    try (JsonParser parser = MAPPER.createParser(text)) {
      return parser.nextToken() == null ? MAPPER.missingNode() : tree(parser);
    }
  }

  private static JsonNode tree(JsonParser parser) throws IOException {
    return new TokenLimitedParser(parser).tree();
  }

  /** Refuses JSON with too many tokens, because a tree takes far more memory than its text. */
  private static final class TokenLimitedParser extends JsonParserDelegate {
    private int tokens;

    TokenLimitedParser(JsonParser parser) {
      super(parser);
    }

    JsonNode tree() throws IOException {
      return MAPPER.readTree(this);
    }

    @Override
    public JsonToken nextToken() throws IOException {
      JsonToken token = super.nextToken();
      if (++tokens > MOST_TOKENS) {
        throw new BadInputException(FormatPhrase.JSON_OBJECT_TOO_LARGE.text());
      }
      return token;
    }
  }

  private static void expectEnd(JsonParser parser) throws IOException {
    if (parser.nextToken() != null) {
      throw new BadInputException(FormatPhrase.MORE_AFTER_JSON_VALUE.text());
    }
  }

  private static BadInputException refusal(JsonProcessingException cause) {
    if (cause instanceof StreamConstraintsException) {
      return new BadInputException(
          cause.getOriginalMessage().contains("nesting")
              ? FormatPhrase.JSON_TOO_DEEP.text()
              : FormatPhrase.JSON_VALUE_TOO_LONG.text());
    }
    return new BadInputException(
        FormatPhrase.NOT_VALID_JSON.text(
            cause.getLocation() == null
                ? ""
                : FormatPhrase.LINE_COLUMN.text(
                    cause.getLocation().getLineNr(), cause.getLocation().getColumnNr())));
  }

  public static Stream<JsonNode> items(JsonNode array) {
    return array.isArray() ? array.valueStream() : Stream.empty();
  }

  /** The first of some fields that is there and not null, as text; else empty. */
  public static String first(JsonNode object, String... names) {
    return Arrays.stream(names)
        .map(object::path)
        .filter(value -> value.isValueNode() && !value.isNull())
        .map(value -> value.asText().replace('\0', '\ufffd'))
        .findFirst()
        .orElse("");
  }

  /**
   * Like {@link #first}, but parsed as an ISO 8601 time. Returns {@link Times#NONE} if there is
   * none.
   */
  public static long instant(JsonNode object, String... names) {
    String text = first(object, names);
    return text.isEmpty()
        ? NONE
        : new TimeParser(ZoneOffset.UTC, () -> null)
            .parse(text)
            .instant(WallClock.of(ZoneOffset.UTC));
  }
}
