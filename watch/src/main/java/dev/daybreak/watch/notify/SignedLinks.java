package dev.daybreak.watch.notify;

import static dev.daybreak.core.time.Times.HOUR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.LinkStore;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signed, expiring links that each let one person give one command, once. */
public final class SignedLinks {
  private static final long LASTS = 12 * HOUR;

  private static final String HMAC = "HmacSHA256";

  /** What a link allows. The {@code event} is the id of the one that it came with. */
  public record Grant(String person, String command, String event, long expires) {}

  private final SecretKeySpec key;
  private final Supplier<String> base;

  /** The {@code base} is the public port's address; empty if there is none. */
  public SignedLinks(LinkStore store, Supplier<String> base) {
    this.base = base;
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    key = new SecretKeySpec(store.keyOrElse(encode(random)).getBytes(UTF_8), HMAC);
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** Empty if there is no public port. */
  String url(String person, String command, StoredEvent posted, long now) {
    String payload =
        encode(
            String.join("\n", Long.toString(now + LASTS), posted.id(), command, person)
                .getBytes(UTF_8));
    return base.get().isEmpty() ? "" : base.get() + "/link/" + payload + "." + signature(payload);
  }

  private String signature(String payload) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(key);
      return encode(Arrays.copyOf(mac.doFinal(payload.getBytes(UTF_8)), 16));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Null if it is forged. It may have expired. */
  public @Nullable Grant read(String token) {
    String[] parts = token.split("\\.", -1);
    if (parts.length != 2
        || !MessageDigest.isEqual(signature(parts[0]).getBytes(UTF_8), parts[1].getBytes(UTF_8))) {
      return null;
    }
    String[] fields = new String(Base64.getUrlDecoder().decode(parts[0]), UTF_8).split("\n", 4);
    return new Grant(fields[3], fields[2], fields[1], Long.parseLong(fields[0]));
  }
}
