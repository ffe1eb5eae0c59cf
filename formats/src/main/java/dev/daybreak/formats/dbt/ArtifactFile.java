package dev.daybreak.formats.dbt;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one of dbt's JSON files section by section. A manifest can have hundreds of megabytes,
 * nearly all of no use here.
 */
final class ArtifactFile {
  private static final Pattern VERSION = Pattern.compile(".*/dbt/([\\w-]+)/v(\\d{1,4})\\.json");

  /** Reads or skips one section. The parser stands at the section's first token. */
  interface SectionReader {
    void read(String name, JsonParser parser) throws IOException;
  }

  private ArtifactFile() {}

  /** Returns the file's metadata. */
  static JsonNode read(Path file, String kind, int newestVersion, SectionReader reader) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = Json.MAPPER.createParser(in)) {
      JsonNode metadata = Json.MAPPER.missingNode();
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(parser, "no object");
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (name.equals("metadata")) {
          metadata = parser.readValueAsTree();
          checkVersion(metadata, kind, newestVersion);
        } else {
          reader.read(name, parser);
          parser.skipChildren();
        }
      }
      checkVersion(metadata, kind, newestVersion);
      return metadata;
    } catch (JsonProcessingException e) {
      throw new BadInputException(FormatPhrase.ARTIFACT_BROKEN.text()).at(file.toString());
    } catch (NoSuchFileException e) {
      throw new BadInputException(FormatPhrase.ARTIFACT_MISSING.text()).at(file.toString());
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }

  private static void checkVersion(JsonNode metadata, String kind, int newest) {
    String schema = Json.first(metadata, "dbt_schema_version");
    Matcher version = VERSION.matcher(schema);
    if (!version.matches()
        || !version.group(1).equals(kind)
        || Integer.parseInt(version.group(2)) > newest) {
      throw new BadInputException(
          FormatPhrase.ARTIFACT_VERSION.text(Text.quote(schema), kind, newest));
    }
  }

  /** Reads the object at which the parser stands, with only some of its fields. */
  static JsonNode some(JsonParser parser, Set<String> fields) throws IOException {
    ObjectNode kept = Json.MAPPER.createObjectNode();
    if (!parser.isExpectedStartObjectToken()) {
      throw new JsonParseException(parser, "no object");
    }
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken value = parser.nextToken();
      if (!fields.contains(name)) {
        parser.skipChildren();
      } else {
        kept.set(
            name,
            value == JsonToken.START_OBJECT ? some(parser, fields) : parser.readValueAsTree());
      }
    }
    return kept;
  }
}
