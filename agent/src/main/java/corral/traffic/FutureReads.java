package corral.traffic;

import corral.command.Args;
import corral.command.Command;
import corral.command.Layout;
import corral.metrics.Fallback;
import corral.rule.ActiveRule;
import corral.site.Caller;
import corral.site.SiteCall;
import corral.site.Visit;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a read that is sent with a future can be held: in that future, inside a named site;
 * in the client's own blocking wait, if the caller turns out to go there; or nowhere.
 */
public final class FutureReads {
  private final Reads reads;

  FutureReads(Reads reads) {
    this.reads = reads;
  }

  /**
   * Null unless the read's future may be held back.
   *
   * @param subscribed the call of a reactive site that the read belongs to
   * @param awaitable the future, if it is one that the client's blocking wait can be given
   */
  public @Nullable AsyncRead sending(
      Command command,
      Args args,
      @Nullable Visit subscribed,
      @Nullable Object awaitable,
      WeakReference<?> connection) {
    ActiveRule rule = reads.ruleOf(command, args);
    if (rule == null) {
      if (awaitable != null && reads.isTapped()) {
        new LastRead(awaitable, connection, command, null, null).remember();
      }
      return null;
    }
    SiteCall call = Caller.current().callFor(rule);
    Visit visit = null;
    if (subscribed != null && !subscribed.isOver() && subscribed.site.isNamedBy(rule)) {
      visit = subscribed;
    } else if (call != null && call.site().isNamedBy(rule)) {
      visit = call.sentWithFuture(awaitable != null);
    }
    boolean lastUnheld =
        awaitable != null
            && (visit == null || !visit.site.isAsync())
            && new LastRead(awaitable, connection, command, rule, call).remember();
    if (visit != null) {
      return new AsyncRead(reads, command, args, visit);
    }
    // A cluster's MGET goes in parts, of which only the last is waited for.
    if (awaitable == null || (lastUnheld && command.layout != Layout.KEYS)) {
      rule.stats.count(Fallback.ASYNC_READ);
    }
    return null;
  }
}
