package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.http.HttpTransport;
import java.util.StringJoiner;

/** The addresses of the pages. */
public final class Urls {
  private Urls() {}

  /** The parameters are names and values in turn. One whose value is empty is left out. */
  public static String of(String path, Object... parameters) {
    StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    for (int i = 0; i < parameters.length; i += 2) {
      if (!parameters[i + 1].toString().isEmpty()) {
        query.add(parameters[i] + "=" + HttpTransport.encode(parameters[i + 1].toString()));
      }
    }
    return query.toString();
  }

  public static String of(Occurrence occurrence) {
    return of("/deadline", "name", occurrence.deadline().name(), "due", occurrence.due());
  }

  public static String deadline(String name) {
    return of("/deadline", "name", name);
  }

  public static String incident(String id) {
    return of("/incident", "id", id);
  }

  /** Only such an address is shown as a link, since a task's url could be a script. */
  public static boolean isWeb(String url) {
    return url.matches("(?is)https?://.*");
  }

  /**
   * Returns the path if it is on this server, and otherwise "/", so that no link can redirect to
   * another site.
   */
  static String local(String path) {
    return path.matches("/(?:[a-z?][\\p{Graph}&&[^\\\\]]*)?") ? path : "/";
  }
}
