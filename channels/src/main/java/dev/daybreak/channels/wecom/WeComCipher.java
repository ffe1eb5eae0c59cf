package dev.daybreak.channels.wecom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.channels.common.Signatures;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ChannelPhrase;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The signature and encryption of an app's callbacks. */
public final class WeComCipher {
  private static final int RANDOM_BYTES = 16;
  private static final int PADDED_TO = 32;

  private final String token;
  private final byte[] key;
  private final String corpId;

  public WeComCipher(String token, String encodingKey, String corpId) {
    if (!encodingKey.matches("[A-Za-z0-9]{43}")) {
      throw new BadInputException(ChannelPhrase.BAD_AES_KEY.text());
    }
    this.token = token;
    key = Base64.getDecoder().decode(encodingKey + "=");
    this.corpId = corpId;
  }

  String signature(String timestamp, String nonce, String encrypted) {
    return Signatures.hexDigest(
        "SHA-1",
        Stream.of(token, timestamp, nonce, encrypted).sorted().collect(Collectors.joining()));
  }

  /**
   * Null if it is not a message for this company. The padding is to 32 bytes, which the JDK's own
   * would refuse.
   */
  @Nullable String decrypt(String encrypted) {
    try {
      Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
      cipher.init(
          Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(key, 0, 16));
      byte[] plain = cipher.doFinal(Base64.getDecoder().decode(encrypted));
      int padding = plain[plain.length - 1];
      int length = ByteBuffer.wrap(plain).getInt(RANDOM_BYTES);
      int from = RANDOM_BYTES + Integer.BYTES;
      boolean ours =
          padding >= 1
              && padding <= PADDED_TO
              && corpId.equals(
                  new String(plain, from + length, plain.length - padding - from - length, UTF_8));
      return ours ? new String(plain, from, length, UTF_8) : null;
    } catch (GeneralSecurityException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return null;
    }
  }
}
