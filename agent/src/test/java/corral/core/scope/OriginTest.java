package corral.core.scope;

import static corral.testing.Fleet.BOOK;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import corral.testing.Call;
import corral.testing.Fleet;
import corral.testing.HostThread;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class OriginTest {
  private final Fleet fleet = new Fleet();

  /** Its lease lives on, for a fill from another thread. */
  @Test
  @Timeout(value = 30, unit = SECONDS)
  void leader_whoseCallHasReturned_isNotInLineThoughItsThreadIsParked() throws Exception {
    ExecutorService worker = Executors.newSingleThreadExecutor();
    try {
      Call leader = worker.submit(() -> fleet.here.read(BOOK)).get();
      Origin origin = leader.miss().origin;
      while (!origin.isInLine()) {
        Thread.sleep(1);
      }

      leader.returns("dune");

      assertThat(fleet.here.jvm.engine.flights.find(BOOK)).isNotNull();
      assertThat(origin.isInLine()).isFalse();
    } finally {
      worker.shutdown();
    }
  }

  @Test
  @Timeout(value = 30, unit = SECONDS)
  void leader_withNoSite_isInLineOnlyUntilItsThreadHasLeftTheHostsCode() throws Exception {
    HostThread host = fleet.here.thread();
    Semaphore pool = new Semaphore(0);
    Semaphore nextTask = new Semaphore(0);
    Thread worker =
        new Thread(
            () -> {
              host.run(
                  () -> {
                    assertThat(fleet.here.peekWithNoSite(host, BOOK)).isDone();
                    pool.acquireUninterruptibly();
                  });
              nextTask.acquireUninterruptibly();
            });
    worker.start();
    try {
      awaitParked(worker, pool);
      Origin origin = host.get(() -> Caller.current().knownMisses().like(BOOK).origin);
      assertThat(origin.isInLine()).isTrue();

      pool.release();
      awaitParked(worker, nextTask);

      assertThat(origin.isInLine()).isFalse();
    } finally {
      pool.release();
      nextTask.release();
    }
  }

  private static void awaitParked(Thread thread, Semaphore on) throws InterruptedException {
    while (!on.hasQueuedThreads() || thread.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
  }
}
