package dev.daybreak.web.http;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ApiPhrase;
import io.javalin.http.Context;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads request bodies within the size limit. A small body has fully arrived before it gets here,
 * and never waits. Large ones are first saved to a file, so that a slow client blocks no other, and
 * are then read a few at a time, so that together they fit in the heap.
 */
public final class RequestBodies {
  /** The port buffers up to this many bytes of a body before it gives the request a thread. */
  public static final int AWAITED = 64 << 10;

  private static final long LARGEST = 32L << 20;
  private static final long MOST_DISCARDED = 8 * LARGEST;
  private static final long SMALL = 256 << 10;

  /** The slowest upload that is accepted, in bytes a second, after the first ten seconds. */
  private static final long SLOWEST = 16 << 10;

  /** Reads a body, and acts on it. */
  public interface Reader {
    void read(InputStream body) throws IOException;
  }

  /** Limits the large uploads in progress to well under half of the port's threads. */
  private final Semaphore arriving = new Semaphore(64);

  private final Semaphore large = new Semaphore(2, true);

  public void read(Context request, Reader reader) {
    read(request, "gzip", reader);
  }

  public static void checkSize(long bytes) {
    if (bytes > LARGEST) {
      throw tooLarge();
    }
  }

  /**
   * Accepts a body with the given {@code compression}. Only gzip is decompressed here; the reader
   * must handle any other.
   */
  public void read(Context request, String compression, Reader reader) {
    long length = request.req().getContentLengthLong();
    String encoding =
        requireNonNullElse(request.header("Content-Encoding"), "identity").toLowerCase(Locale.ROOT);
    if (!encoding.equals("identity") && !encoding.equals(compression)) {
      throw new RefusedRequest(415, ApiPhrase.UNKNOWN_CONTENT_ENCODING.text(compression));
    }
    // Many clients send all of a body before they read, and would see only a broken pipe if it were
    // refused at once.
    checkSize(length > MOST_DISCARDED ? length : 0);
    try {
      InputStream sent = request.req().getInputStream();
      byte[] first = sent.readNBytes(AWAITED / 2);
      if (first.length < AWAITED / 2) {
        decode(new ByteArrayInputStream(first), encoding, reader);
      } else {
        readLarge(new SequenceInputStream(new ByteArrayInputStream(first), sent), encoding, reader);
      }
    } catch (ZipException e) {
      throw new BadInputException(ApiPhrase.BODY_NOT_VALID_GZIP.text());
    } catch (IOException e) {
      throw new BadInputException(ApiPhrase.BODY_CUT_SHORT.text());
    }
  }

  private void readLarge(InputStream sent, String encoding, Reader reader) throws IOException {
    if (!arriving.tryAcquire()) {
      throw new RefusedRequest(503, ApiPhrase.TOO_MANY_LARGE_REQUESTS.text());
    }
    try (FileChannel file = temporaryFile()) {
      save(sent, file);
      decode(
          new BufferedInputStream(Channels.newInputStream(file.position(0)), AWAITED),
          encoding,
          reader);
    } finally {
      arriving.release();
    }
  }

  private static FileChannel temporaryFile() {
    try {
      return FileChannel.open(
          Files.createTempFile("daybreak-", ".body"),
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw noRoom();
    }
  }

  private static void save(InputStream sent, FileChannel file) throws IOException {
    OutputStream saved = Channels.newOutputStream(file);
    byte[] buffer = new byte[AWAITED];
    long began = System.nanoTime();
    long count = 0;
    for (int read = sent.read(buffer);
        read >= 0 && count <= MOST_DISCARDED;
        read = sent.read(buffer)) {
      count += read;
      if (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began) > 10 + count / SLOWEST) {
        throw new RefusedRequest(408, ApiPhrase.BODY_TOO_SLOW.text());
      }
      try {
        saved.write(buffer, 0, count > LARGEST ? 0 : read);
      } catch (IOException e) {
        throw noRoom();
      }
    }
    checkSize(count);
  }

  private static RefusedRequest noRoom() {
    return new RefusedRequest(503, ApiPhrase.TEMPORARY_FOLDER_UNWRITABLE.text());
  }

  private void decode(InputStream sent, String encoding, Reader reader) throws IOException {
    try (SizeLimitedStream body =
        new SizeLimitedStream(encoding.equals("gzip") ? new GZIPInputStream(sent) : sent)) {
      try {
        reader.read(body);
      } catch (BadInputException e) {
        // Read the rest, so that a body over the limit is refused for its size, whatever else is
        // wrong with it.
        body.transferTo(OutputStream.nullOutputStream());
        throw e;
      }
    }
  }

  private static RefusedRequest tooLarge() {
    return new RefusedRequest(413, ApiPhrase.REQUEST_TOO_LARGE.text());
  }

  /**
   * Enforces the size limit. Once a body turns out to be large, it waits for a permit before
   * reading on.
   */
  private final class SizeLimitedStream extends FilterInputStream {
    private long count;
    private boolean hasTurn;

    SizeLimitedStream(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      int next = super.read();
      add(next < 0 ? 0 : 1);
      return next;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      add(Math.max(0, read));
      return read;
    }

    private void add(int bytes) {
      count += bytes;
      checkSize(count);
      if (count > SMALL && !hasTurn) {
        large.acquireUninterruptibly();
        hasTurn = true;
      }
    }

    @Override
    public void close() throws IOException {
      if (hasTurn) {
        large.release();
      }
      hasTurn = false;
      super.close();
    }
  }
}
