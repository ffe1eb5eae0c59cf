package dev.daybreak.app.config;

import dev.daybreak.http.ConnectionOptions;
import java.net.URI;

/**
 * Where a rota's calendar is fetched. The address is a secret, since it is all that is needed to
 * read the calendar.
 */
public record FeedAddress(URI url, ConnectionOptions options) {
  @Override
  public String toString() {
    return "a feed at " + url.getHost();
  }
}
