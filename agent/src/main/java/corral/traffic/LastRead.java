package corral.traffic;

import corral.command.Command;
import corral.rule.ActiveRule;
import corral.site.SiteCall;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A thread's latest read with a future, kept for the client's blocking wait, which is told only the
 * future. That and the connection are held weakly: an async caller never comes back for them.
 */
public final class LastRead extends WeakReference<Object> {
  private static final ThreadLocal<@Nullable LastRead> LATEST = new ThreadLocal<>();

  public final Command command;
  public final @Nullable ActiveRule rule;
  private final WeakReference<?> connection;
  private final @Nullable SiteCall call;

  LastRead(
      Object future,
      WeakReference<?> connection,
      Command command,
      @Nullable ActiveRule rule,
      @Nullable SiteCall call) {
    super(future);
    this.connection = connection;
    this.command = command;
    this.rule = rule;
    this.call = call;
  }

  /** The thread has sent a write behind its read, which would see it if it were sent again. */
  public static void overtaken() {
    LastRead latest = LATEST.get();
    if (latest != null) {
      latest.clear();
    }
  }

  public static @Nullable Object future() {
    LastRead latest = LATEST.get();
    return latest == null ? null : latest.get();
  }

  public static @Nullable Object connection() {
    LastRead latest = LATEST.get();
    return latest == null ? null : latest.connection.get();
  }

  /** The thread is blocking, for this read or another, so the read is forgotten. */
  public static @Nullable LastRead take() {
    LastRead latest = LATEST.get();
    LATEST.set(null);
    return latest;
  }

  /** The thread has blocked for this very read. */
  public void awaited() {
    if (call != null) {
      call.awaitedRead();
    }
  }

  /** True if the thread never blocked for the read that this one replaces. */
  boolean remember() {
    boolean unawaited = LATEST.get() != null;
    LATEST.set(this);
    return unawaited;
  }
}
