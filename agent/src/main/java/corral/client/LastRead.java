package corral.client;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers each thread's latest Lettuce read, since a future does not know its connection. Both
 * are held weakly: an async caller never comes back for them.
 */
public final class LastRead {
  private static final class Sent extends WeakReference<Object> {
    final WeakReference<?> connection;

    Sent(Object future, WeakReference<?> connection) {
      super(future);
      this.connection = connection;
    }
  }

  private static final ThreadLocal<@Nullable Sent> LATEST = new ThreadLocal<>();

  private LastRead() {}

  /** True if the thread never blocked for its read before this one. */
  public static boolean sent(Object future, WeakReference<?> connection) {
    boolean unawaited = LATEST.get() != null;
    LATEST.set(new Sent(future, connection));
    return unawaited;
  }

  /** The thread has sent a write behind its read, which would see it if it were sent again. */
  public static void overtaken() {
    Sent sent = LATEST.get();
    if (sent != null) {
      sent.clear();
    }
  }

  public static @Nullable Object peek() {
    Sent sent = LATEST.get();
    return sent == null ? null : sent.get();
  }

  public static @Nullable Object connection() {
    Sent sent = LATEST.get();
    return sent == null ? null : sent.connection.get();
  }

  /** The thread is blocking, for this read or another, so the read is forgotten. */
  public static @Nullable Object take() {
    Sent sent = LATEST.get();
    LATEST.set(null);
    return sent == null ? null : sent.get();
  }
}
