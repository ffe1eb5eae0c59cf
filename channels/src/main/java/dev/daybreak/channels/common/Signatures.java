package dev.daybreak.channels.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.watch.port.channel.CallbackReceiver;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Hashes, as the services' signatures use them. */
public final class Signatures {
  private Signatures() {}

  /** The {@code hash} is SHA1 or SHA256. */
  public static byte[] hmac(String hash, String key, String message) {
    try {
      Mac mac = Mac.getInstance("Hmac" + hash);
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), mac.getAlgorithm()));
      return mac.doFinal(message.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String hexDigest(String algorithm, String message) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(message.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Compares in constant time, so that timing reveals nothing about a signature. */
  public static boolean same(String expected, @Nullable String given) {
    return given != null && MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  /** Whether a callback's time, in seconds, is near ours. */
  public static boolean fresh(@Nullable String timestamp, long now) {
    return timestamp != null
        && timestamp.matches("\\d{1,12}")
        && Math.abs(now - Long.parseLong(timestamp)) <= CallbackReceiver.OLDEST;
  }
}
