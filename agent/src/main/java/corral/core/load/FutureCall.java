package corral.core.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.bridge.Bridge;
import corral.bridge.LoaderHook;
import corral.core.flight.Wake;
import corral.core.scope.Caller;
import corral.support.Deliveries;
import corral.support.Futures;
import corral.support.Log;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A call of a loader that returns a future. It never blocks. Each caller gets a future of its own,
 * the leader too, so that one caller's cancel harms no other. A follower's is completed apart from
 * all others, so that no caller's callback holds up the rest.
 */
final class FutureCall implements LoaderHook {
  private final LoaderCall call;
  private final Callable<@Nullable Object> rerun;
  private final @Nullable ClassLoader context = Thread.currentThread().getContextClassLoader();
  private final boolean holdsPermit = Caller.current().holdsPermit();
  private final CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
  private @Nullable Runnable leave;

  FutureCall(LoaderCall call, Object self) {
    this.call = call;
    this.rerun = call.loader.method.later(self, call.arguments);
  }

  @Override
  public Object sharedResult() {
    return runsNow() ? Bridge.PROCEED : answer;
  }

  private boolean runsNow() {
    if (call.isKnownAbsent()) {
      answer.complete(call.skip());
      return false;
    }
    CompletableFuture<Wake> wait = call.follow();
    if (wait != null) {
      follow(wait);
      return false;
    }
    CompletableFuture<Boolean> turn = turn();
    if (!turn.isDone()) {
      Futures.then(turn, ready -> runLater());
      return false;
    }
    leave = call.enter();
    return true;
  }

  @Override
  public @Nullable Object returned(@Nullable Object source) {
    leaveLoader();
    if (source == null) {
      end(null, new CancellationException());
      return null;
    }
    Futures.whenDone((CompletionStage<?>) source, this::end);
    // The host must hear of the result only after the followers and the miss have.
    return call.key == null && call.miss == null ? source : answer;
  }

  @Override
  public void threw(Throwable thrown) {
    leaveLoader();
    end(null, thrown);
  }

  @Override
  public void abandon() {
    threw(new CancellationException());
  }

  private void follow(CompletableFuture<Wake> wait) {
    Futures.then(wait, wake -> Deliveries.apart(context, () -> followed(wake)));
  }

  private void followed(Wake wake) {
    try {
      SharedCall.Result result = call.followed(wake);
      CompletableFuture<Wake> wait = result == null ? call.follow() : null;
      if (result != null) {
        complete(result.value, result.failure);
      } else if (wait != null) {
        follow(wait);
      } else {
        Futures.then(turn(), ready -> runLater());
      }
    } catch (RuntimeException | Error fault) {
      Log.fault("sharing a load", fault);
      runLater();
    }
  }

  private CompletableFuture<Boolean> turn() {
    return call.gather().thenCompose(gathered -> call.permit(holdsPermit));
  }

  private void runLater() {
    Deliveries.apart(context, this::run);
  }

  private void run() {
    Runnable leaving = call.enter();
    LoaderInterceptor.DIRECT.set(call.loader);
    CompletionStage<?> source;
    try {
      source = (CompletionStage<?>) rerun.call();
    } catch (Exception e) {
      CompletableFuture<?> failed = new CompletableFuture<>();
      failed.completeExceptionally(e instanceof InvocationTargetException ? e.getCause() : e);
      source = failed;
    } finally {
      LoaderInterceptor.DIRECT.remove();
      leaving.run();
    }
    Futures.whenDone(source == null ? completedFuture(null) : source, this::end);
  }

  private void leaveLoader() {
    if (leave != null) {
      leave.run();
    }
  }

  private void end(@Nullable Object value, @Nullable Throwable failure) {
    try {
      call.end(value, failure);
    } finally {
      complete(value, failure);
    }
  }

  private void complete(@Nullable Object value, @Nullable Throwable failure) {
    if (failure == null) {
      answer.complete(value);
    } else {
      answer.completeExceptionally(failure);
    }
  }
}
