package corral.loader;

import corral.lease.Entry;
import corral.loader.copy.Arguments;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.site.Miss;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a loader, with the rule and the miss that it is for. */
final class Invocation {
  final Loader loader;
  final ActiveRule rule;
  final @Nullable Object self;
  final @Nullable Object[] arguments;

  /** Null under a rule with no keys, and for a call that follows no single miss. */
  final @Nullable Miss miss;

  /** Until when it may wait, for a load or a permit. */
  final long deadline;

  Invocation(
      Loader loader,
      ActiveRule rule,
      @Nullable Object self,
      @Nullable Object[] arguments,
      @Nullable Miss miss,
      long now) {
    this.loader = loader;
    this.rule = rule;
    this.self = self;
    this.arguments = arguments;
    this.miss = miss;
    this.deadline = now + rule.settings.maxWaitNanos();
  }

  /** Equal for the calls that may share one execution; null for a call that shares with none. */
  @Nullable Object sharingKey() {
    if (!loader.isShareable()) {
      rule.stats.count(Fallback.UNCOPYABLE);
      return null;
    }
    Arguments values = rule.settings.hasKeys() && miss == null ? null : Arguments.of(arguments);
    return values == null ? null : new Key(loader, self, values, miss == null ? null : miss.entry);
  }

  private static final class Key {
    private final @Nullable Object receiver;
    private final List<Object> byValue;

    Key(Loader loader, @Nullable Object receiver, Arguments arguments, @Nullable Entry entry) {
      this.receiver = receiver;
      this.byValue = Arrays.asList(loader, arguments, entry == null ? "" : entry);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key
          && ((Key) other).receiver == receiver
          && ((Key) other).byValue.equals(byValue);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(receiver) * 31 + byValue.hashCode();
    }
  }
}
