package corral.module.jedis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import corral.support.Members;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;

/** The private parts of a Jedis connection, which are alike from 2.8 to 8. */
final class JedisApi {
  private static final Field OUTPUT = Members.field(Connection.class, "outputStream");
  private static final Field INPUT = Members.field(Connection.class, "inputStream");
  private static final Field SOCKET = Members.field(Connection.class, "socket");
  private static final Field BROKEN = Members.field(Connection.class, "broken");
  private static final Field UNFLUSHED = Members.field(OUTPUT.getType(), "count");
  private static final Field RECEIVED = Members.field(INPUT.getType(), "limit");
  private static final Method READ =
      Members.method(Connection.class, "readProtocolWithCheckingBroken");
  private static final Method FILL = Members.method(INPUT.getType(), "ensureFill");
  private static final MethodHandle GET_OUTPUT = Members.getter(OUTPUT);

  /** Jedis 4 and later, where a command is one {@code CommandArguments}. */
  static final boolean MODERN = Members.fieldOrNull(Connection.class, "memberOf") != null;

  private static final @Nullable Method ADDRESS =
      MODERN ? Members.method(Connection.class, "getHostAndPort") : null;
  private static final Method HOST =
      Members.method(ADDRESS == null ? Connection.class : ADDRESS.getReturnType(), "getHost");

  private static final ClassValue<Optional<Field>> READ_LOCKS =
      new ClassValue<Optional<Field>>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          return Optional.ofNullable(Members.fieldOrNull(type, "lock"))
              .filter(field -> Lock.class.isAssignableFrom(field.getType()));
        }
      };

  private JedisApi() {}

  static OutputStream output(Connection connection) {
    return (OutputStream) Members.read(GET_OUTPUT, connection);
  }

  static Socket socket(Connection connection) {
    return (Socket) requireNonNull(Members.get(SOCKET, connection));
  }

  /** Whether all that was written has been sent, as it is not in the midst of a pipeline. */
  static boolean isFlushed(Connection connection) {
    return Integer.valueOf(0).equals(Members.get(UNFLUSHED, output(connection)));
  }

  /** Whether the socket has carried nothing yet. */
  static boolean isUnused(Connection connection) {
    return isFlushed(connection)
        && Integer.valueOf(0).equals(Members.get(RECEIVED, Members.get(INPUT, connection)));
  }

  /**
   * Waits for a reply to begin. Unlike a read that times out, false leaves the connection whole.
   */
  static boolean awaitReply(Connection connection, long nanos) throws IOException {
    Socket socket = socket(connection);
    int hosts = socket.getSoTimeout();
    long own = Math.max(1, NANOSECONDS.toMillis(nanos));
    boolean shortens = hosts == 0 || own < hosts;
    Lock reading = readLock(connection);
    if (reading != null) {
      reading.lock();
    }
    try {
      if (shortens) {
        socket.setSoTimeout((int) own);
      }
      Members.call(FILL, requireNonNull(Members.get(INPUT, connection)));
      return true;
    } catch (RuntimeException e) {
      if (e.getCause() instanceof SocketTimeoutException) {
        return false;
      }
      throw e;
    } finally {
      if (reading != null) {
        reading.unlock();
      }
      if (shortens) {
        socket.setSoTimeout(hosts);
      }
    }
  }

  /** With a client-side cache, other threads take invalidations from the socket under this lock. */
  private static @Nullable Lock readLock(Connection connection) {
    Field lock = READ_LOCKS.get(connection.getClass()).orElse(null);
    return lock == null ? null : (Lock) Members.get(lock, connection);
  }

  /** As the host gave it, which the socket has forgotten. Null for a socket factory of its own. */
  static @Nullable String hostName(Connection connection) {
    try {
      Object owner = ADDRESS == null ? connection : Members.call(ADDRESS, connection);
      return owner == null ? null : (String) Members.call(HOST, owner);
    } catch (RuntimeException ownFactory) {
      return null;
    }
  }

  static @Nullable Object readReply(Connection connection) {
    return Members.call(READ, connection);
  }

  /** Makes sure that nothing more is read from the socket, and that a pool discards it. */
  static void retire(Connection connection) {
    Members.set(BROKEN, connection, true);
    if (!MODERN) {
      // These may read on from a broken connection. They log in again if they reconnect.
      close(connection);
    }
  }

  static void close(Connection connection) {
    Members.set(BROKEN, connection, true);
    try {
      socket(connection).close();
    } catch (IOException e) {
      // It is as closed as it can be.
    }
  }
}
