package corral.module.jedis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import corral.core.flight.Flights;
import corral.store.redis.RedisError;
import corral.store.redis.Request;
import corral.support.Futures;
import corral.support.Log;
import corral.support.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;

/**
 * One connection of Corral's own to one server and database, for polls and whatever else follows a
 * call. Its thread sends what is queued as a pipeline. Both are gone after a few idle seconds.
 */
final class BackgroundConnection {
  private static final long IDLE_SECONDS = 5;

  /** Keeps a batch's replies within the socket's buffers, so that neither side blocks the other. */
  private static final int BATCH = 256;

  /** Wakes the thread, to end it. */
  private static final Request STOP = Request.keyless();

  private final JedisAdapter adapter;
  private final BlockingQueue<Request> queue = new LinkedBlockingQueue<>(4 * Flights.MAX_OPEN);

  /** The latest way to open a connection, while the thread runs. */
  @GuardedBy("this")
  private @Nullable Dialer dialer;

  BackgroundConnection(JedisAdapter adapter) {
    this.adapter = adapter;
  }

  void send(Request request, Dialer latest) {
    synchronized (this) {
      if (dialer == null) {
        Threads.daemon("redis", this::run).start();
      }
      dialer = latest;
      if (queue.offer(request)) {
        return;
      }
    }
    request.abandon();
  }

  synchronized void stop() {
    if (dialer != null) {
      queue.offer(STOP);
    }
  }

  private void run() {
    Connection connection = null;
    for (List<Request> batch = nextBatch(); batch != null; batch = nextBatch()) {
      try {
        connection = sendAll(batch, connection);
      } catch (Throwable fault) {
        Log.fault("Corral's own connection", fault);
      }
      for (Request request : batch) {
        if (!request.reply.isDone()) {
          request.reply.completeExceptionally(new IOException());
        }
      }
    }
    if (connection != null) {
      JedisApi.close(connection);
    }
  }

  /** Gives the connection that is open afterwards. */
  private @Nullable Connection sendAll(List<Request> batch, @Nullable Connection open) {
    if (open != null && exchange(open, batch)) {
      return open;
    }
    // A connection that has been idle may have been dropped, which is worth one more try.
    batch.removeIf(request -> request.reply.isDone());
    Connection fresh = batch.isEmpty() ? null : dial();
    return fresh != null && exchange(fresh, batch) ? fresh : null;
  }

  /** Null when the thread is to end. */
  private @Nullable List<Request> nextBatch() {
    Request first;
    try {
      first = queue.poll(IDLE_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      first = null;
    }
    List<Request> batch = new ArrayList<>();
    synchronized (this) {
      if (first != null && first != STOP) {
        batch.add(first);
      } else if (queue.isEmpty()) {
        dialer = null;
        return null;
      }
    }
    queue.drainTo(batch, BATCH);
    batch.removeIf(request -> request == STOP || request.reply.isDone());
    return batch;
  }

  private @Nullable Connection dial() {
    Dialer way;
    synchronized (this) {
      way = requireNonNull(dialer);
    }
    try {
      return way.dial(adapter);
    } catch (Exception | LinkageError e) {
      Log.warnOnce(
          "background connection",
          "no connection to Redis could be opened to watch and end leases: "
              + e.getClass().getName());
      return null;
    }
  }

  /** False, with the connection closed, if it failed. The requests that it left are still open. */
  private boolean exchange(Connection connection, List<Request> batch) {
    List<Request> tries = new ArrayList<>();
    for (Request request : batch) {
      Request once = new Request(request.keyIndex, request.words);
      tries.add(once);
      Futures.whenDone(
          once.reply,
          (reply, failure) -> {
            if (failure == null) {
              request.reply.complete(reply);
            } else if (failure instanceof RedisError) {
              request.reply.completeExceptionally(failure);
            }
          });
    }
    Wire wire = adapter.jedis(connection).wire;
    Log.contain("Corral's own connection", () -> wire.exchange(connection, tries));
    if (wire.isIdle()) {
      return true;
    }
    wire.fail(connection, new IOException());
    JedisApi.close(connection);
    return false;
  }
}
