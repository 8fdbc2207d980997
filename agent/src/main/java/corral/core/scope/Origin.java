package corral.core.scope;

import corral.core.flight.Miss;
import corral.metrics.Fallback;
import corral.rule.Pace;
import corral.support.Stacks;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where in the host a read came from. */
public final class Origin implements Miss.Source {
  /** Null where no site is open, as is the case until one has been learned. */
  public final @Nullable SiteScope scope;

  public final HandedMisses misses;
  final SiteHealth health;

  /** The reader's thread; null for an async read, in which no thread waits. */
  final @Nullable Caller caller;

  /** The reader's stack, where there may be a site to learn from it. */
  final StackTraceElement @Nullable [] stack;

  final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());

  /** The latest cause for which its read has got less than full protection. */
  volatile @Nullable Fallback shortfall;

  private final Learner learner;
  private volatile @Nullable Integer path;

  Origin(
      @Nullable SiteScope scope,
      HandedMisses misses,
      SiteHealth health,
      @Nullable Caller caller,
      StackTraceElement @Nullable [] stack,
      Learner learner) {
    this.learner = learner;
    this.scope = scope;
    this.misses = misses;
    this.health = health;
    this.caller = caller;
    this.stack = stack;
  }

  /** A leader that never waited has taken no stack, so its thread is looked at now. */
  @Override
  public int path() {
    Integer known = path;
    Thread reader = thread.get();
    if (known == null) {
      known =
          caller == null || reader == null
              ? 0
              : CallStacks.path(stack != null ? stack : reader.getStackTrace(), site());
      path = known;
    }
    return known;
  }

  @Override
  public @Nullable Miss blocker(List<Miss> waiting) {
    Thread own = ownThread();
    long holder = own == null ? -1 : Locks.holderOfWhatBlocks(own);
    for (Miss miss : waiting) {
      if (holder >= 0
          && miss.source instanceof Origin
          && ((Origin) miss.source).isOnThread(holder)) {
        return miss;
      }
    }
    return null;
  }

  @Override
  public boolean isInLine() {
    Thread own = ownThread();
    return own != null && Locks.isInLine(own) && isStillInCall(own);
  }

  @Override
  public String siteSign() {
    return scope == null ? "" : learner.signOf(health.rule, scope.site);
  }

  @Override
  public void sawSiteSign(String sign) {
    if (scope == null && stack != null) {
      learner.learnBySign(health.rule, sign, stack);
    }
  }

  @Override
  public boolean fillsElsewhere() {
    return scope == null || health.mayFillElsewhere();
  }

  @Override
  public void count(Fallback cause) {
    shortfall = cause;
    health.count(cause);
  }

  /** Takes the stack of this thread, which is the reader's and is about to wait. */
  boolean isGuarded() {
    StackTraceElement[] frames = stack != null ? stack : Stacks.current();
    path = CallStacks.path(frames, site());
    return CallStacks.hasGuard(frames, site());
  }

  @SuppressWarnings("deprecation") // Its successor came with Java 19.
  private boolean isOnThread(long id) {
    Thread own = ownThread();
    return own != null && own.getId() == id;
  }

  /** A lease may outlive its call, and an idle worker waits for its next task as if in line. */
  private boolean isStillInCall(Thread own) {
    return scope != null
        ? !scope.isOver()
        : stack != null && Stacks.onPath(stack, own.getStackTrace());
  }

  private @Nullable Thread ownThread() {
    return caller == null ? null : thread.get();
  }

  @Nullable Site site() {
    return scope == null ? null : scope.site;
  }

  /** By which the flights that it opens are late. */
  public Pace pace() {
    return isAnnotated() ? health.ownPace : health.rule.pace;
  }

  /** Whether its site is an annotated method, whose loads and fills are all seen as such. */
  public boolean isAnnotated() {
    return scope != null && scope.site.caching != null;
  }

  public boolean isInPermittedLoader() {
    return caller != null && caller.permitTakenIn != null;
  }

  boolean isOnThisThread() {
    return caller == Caller.current();
  }
}
