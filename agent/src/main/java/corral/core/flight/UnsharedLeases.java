package corral.core.flight;

import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.spi.Entry;
import corral.spi.Fill;
import corral.spi.LeaseStore;
import corral.spi.LeaseView;
import corral.spi.Need;
import corral.spi.Swap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The store of a flight that no other JVM hears of: every swap succeeds, and nothing changes by
 * itself. It has no evidence, and so repairs nothing.
 */
final class UnsharedLeases implements LeaseStore {
  static final LeaseStore INSTANCE = new UnsharedLeases();

  private UnsharedLeases() {}

  @Override
  public CompletableFuture<List<LeaseView>> swap(List<Swap> swaps, long patienceNanos) {
    List<LeaseView> views = new ArrayList<>();
    swaps.forEach(swap -> views.add(LeaseView.of(swap)));
    return completedFuture(views);
  }

  @Override
  public CompletableFuture<@Nullable LeaseView> poll(Entry entry, Need need, LeaseView seen) {
    return completedFuture(seen);
  }

  @Override
  public CompletableFuture<List<Fill.Verdict>> filled(List<Fill> fills) {
    return completedFuture(Collections.nCopies(fills.size(), Fill.Verdict.FRESH));
  }

  @Override
  public CompletableFuture<Boolean> written(List<Entry> entries, String name) {
    return completedFuture(false);
  }

  @Override
  public CompletableFuture<?> deleted(List<Entry> entries, String name, long agoMillis) {
    return completedFuture(false);
  }

  @Override
  public CompletableFuture<Boolean> finish(Fill fill, byte @Nullable [] value) {
    return completedFuture(false);
  }

  @Override
  public LeaseStore background() {
    return this;
  }
}
