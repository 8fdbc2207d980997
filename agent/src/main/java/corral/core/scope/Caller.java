package corral.core.scope;

import corral.rule.ActiveRule;
import corral.spi.Entry;
import corral.support.EventLoops;
import corral.support.HostMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one thread is in the midst of. Only that thread touches it. */
public final class Caller {
  private static final ThreadLocal<Caller> CURRENT = ThreadLocal.withInitial(Caller::new);

  /**
   * The open site calls, outermost first, and beyond them spare ones, so a hit allocates nothing.
   */
  private final List<SiteCall> calls = new ArrayList<>(2);

  private int depth;
  private @Nullable HandedMisses misses;
  @Nullable RecentChanges changes;

  /** The innermost named loader that the thread is in, if any. */
  public @Nullable HostMethod loader;

  /** The loader in which the thread took the permit of {@code max-loads} that it holds, if any. */
  public @Nullable HostMethod permitTakenIn;

  /** The entry that this thread, one of Corral's, has called a site to reload. */
  public @Nullable Object refreshing;

  /** The latest async call in which the thread was handed a miss, and which it may have left. */
  public @Nullable SiteScope lastAsyncMiss;

  /** Whether the thread has been seen to block in a client's own wait for a read with a future. */
  public boolean awaitsReads;

  private Caller() {}

  public static Caller current() {
    return CURRENT.get();
  }

  public SiteCall enter(Site site, @Nullable Object self) {
    if (depth == calls.size()) {
      calls.add(new SiteCall(this, depth));
    }
    SiteCall call = calls.get(depth);
    call.open(site, self);
    depth++;
    return call;
  }

  public SiteCall enterIntercepted(Site site, InterceptedCall intercepted) {
    SiteCall call = enter(site, null);
    call.describe(intercepted);
    return call;
  }

  /** The innermost open call, if there is one. */
  public @Nullable SiteCall innermost() {
    return depth == 0 ? null : calls.get(depth - 1);
  }

  /**
   * Reopens an async site's call for a later part of it, such as a subscription, until that is run.
   */
  public Runnable resume(SiteScope scope) {
    return resume(scope, null);
  }

  public Runnable resume(SiteScope scope, @Nullable InterceptedCall intercepted) {
    SiteCall call = enter(scope.site, null);
    call.describe(intercepted);
    call.resume(scope);
    return call::close;
  }

  /** Hides this thread's open calls from code that is no part of them, until the result is run. */
  public Runnable setAside() {
    CURRENT.set(new Caller());
    return () -> CURRENT.set(this);
  }

  /** The async call that the code now running is a part of, if it is. */
  public @Nullable SiteScope asyncScope() {
    for (int i = depth - 1; i >= 0; i--) {
      if (calls.get(i).asyncMisses() != null) {
        return calls.get(i).scope();
      }
      if (calls.get(i).intercepted() != null) {
        break;
      }
    }
    return null;
  }

  /**
   * Whether the thread can be parked for a leader. The leader may need the permit that it holds,
   * unless the permit came with the site itself, and so every leader has one already.
   */
  public boolean mayPark(@Nullable Site site) {
    return EventLoops.mayBlock()
        && (permitTakenIn == null || (site != null && site.name.equals(permitTakenIn.toString())));
  }

  /** Whether the code now running holds a permit, from its loader or from its read. */
  public boolean holdsPermit() {
    HandedMisses known = knownMisses();
    return permitTakenIn != null || (known != null && known.holdsPermit());
  }

  /** The innermost open call of a site of this rule or, of nested overloads, the outermost. */
  public @Nullable SiteCall callFor(ActiveRule rule) {
    int found = depth - 1;
    while (found >= 0 && !calls.get(found).serves(rule)) {
      found--;
    }
    for (int inner = found; found > 0 && isAnotherOverload(found - 1, inner, rule); ) {
      found--;
    }
    return found < 0 ? null : calls.get(found);
  }

  /** A read has found the entry with this {@link EntryHashes hash}. */
  public void hit(int hash) {
    if (depth > 0) {
      calls.get(depth - 1).hit(hash);
    }
  }

  /** A read of the entry with this hash has failed, or could not be sent at all. */
  public void readFailed(int hash) {
    if (depth > 0) {
      calls.get(depth - 1).tried(hash);
    }
  }

  /** Whether its write of this entry follows a read that failed, and the load after that. */
  public boolean fillsAfterFailedRead(ActiveRule rule, Entry entry) {
    SiteCall call = innermostOf(rule);
    return call != null && call.isFilling(EntryHashes.of(entry));
  }

  /** As {@link #callFor}, but also while an annotated method's own code runs. */
  @Nullable SiteCall innermostOf(ActiveRule rule) {
    for (int i = depth - 1; i >= 0; i--) {
      // An annotated method that is named as a site too has its read made around it.
      boolean inAnnotated =
          i > 0
              && calls.get(i - 1).site().caching != null
              && calls.get(i).site().caching == null
              && !calls.get(i).hasRead();
      if (calls.get(i).site().serves(rule) && !inAnnotated) {
        return calls.get(i);
      }
    }
    return null;
  }

  /** The misses that the code now running has been handed, if there are any. */
  public @Nullable HandedMisses knownMisses() {
    HandedMisses async = asyncMisses();
    return async != null ? async : misses;
  }

  /** Those of the async call that the code now running is a part of, if it is. */
  public @Nullable HandedMisses asyncMisses() {
    for (int i = depth - 1; i >= 0; i--) {
      HandedMisses own = calls.get(i).asyncMisses();
      if (own != null || calls.get(i).intercepted() != null) {
        return own;
      }
    }
    return null;
  }

  /** An event loop's changes are those of many requests, and so say nothing of the next. */
  public @Nullable RecentChanges changes() {
    if (changes == null && EventLoops.mayBlock()) {
      changes = new RecentChanges();
    }
    return changes;
  }

  /** Whether it has lately changed the entry with this hash, or any if the entry is unknown. */
  boolean mayHaveChanged(int hash, long now) {
    return changes != null && changes.mayContain(hash, now);
  }

  /** The misses of the thread's blocking code. */
  HandedMisses misses() {
    if (misses == null) {
      misses = new HandedMisses();
    }
    return misses;
  }

  /**
   * Whether the entry has hit since this call began, in it or in a site call that is open in it.
   */
  boolean hasHit(SiteCall call, int hash) {
    for (int i = call.level; i < depth; i++) {
      if (calls.get(i).hasHit(hash)) {
        return true;
      }
    }
    return false;
  }

  void left(int level) {
    depth = level;
  }

  /** A method that is open already, from there to {@code inner}, is recursing instead. */
  private boolean isAnotherOverload(int outer, int inner, ActiveRule rule) {
    Site site = calls.get(outer).site();
    boolean overload = site.name.equals(calls.get(inner).site().name);
    for (int i = outer + 1; overload && i <= inner; i++) {
      overload = calls.get(i).site() != site;
    }
    return overload && calls.get(outer).serves(rule);
  }
}
