package corral.runtime;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A private file that the command line and the agent both hold open. They take turns to append
 * messages to it, each a length and then JSON. The command line locks a byte of it for as long as
 * it listens; the system lifts that lock however the command line ends, even by {@code kill -9}.
 */
public final class Mailbox implements Closeable {
  private static final int MAX_MESSAGE = 16 << 20;

  /** Far past any message, since Windows keeps other processes out of a locked range. */
  private static final long LOCKED_BYTE = 1L << 40;

  // The other end may be another version of Corral.
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private final FileChannel file;

  /** The end of the last message that was sent or received. */
  private long position;

  public Mailbox(Path path) throws IOException {
    this.file = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS);
  }

  public void send(Object message) throws IOException {
    byte[] json = JSON.writeValueAsBytes(message);
    byte[] framed = new byte[Integer.BYTES + json.length];
    ByteBuffer.wrap(framed).putInt(json.length).put(json);
    for (ByteBuffer rest = ByteBuffer.wrap(framed); rest.hasRemaining(); ) {
      position += file.write(rest, position);
    }
  }

  /** The next message, or null if it is not all there yet. */
  public <T> @Nullable T receive(Class<T> type) throws IOException {
    byte[] header = read(position, Integer.BYTES);
    if (header == null) {
      return null;
    }
    int length = ByteBuffer.wrap(header).getInt();
    if (length < 0 || length > MAX_MESSAGE) {
      throw new IOException("a message of " + length + " bytes is not Corral's");
    }
    byte[] json = read(position + Integer.BYTES, length);
    if (json == null) {
      return null;
    }
    position += Integer.BYTES + length;
    return JSON.readValue(json, type);
  }

  /** Tells the agent that the command line listens, until the lock is released. */
  public FileLock listen() throws IOException {
    return file.lock(LOCKED_BYTE, 1, false);
  }

  boolean hasListener() throws IOException {
    try (FileLock lock = file.tryLock(LOCKED_BYTE, 1, false)) {
      return lock == null;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private byte @Nullable [] read(long from, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, from + bytes.position()) < 0) {
        return null;
      }
    }
    return bytes.array();
  }
}
