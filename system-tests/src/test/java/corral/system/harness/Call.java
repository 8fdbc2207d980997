package corral.system.harness;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** One call of a host's method. */
public final class Call {
  private final Jvm jvm;
  private final String number;
  private final String method;

  /** The number and the result; or the number, the exception and its stack trace. */
  private final CompletableFuture<String[]> reply = new CompletableFuture<>();

  Call(Jvm jvm, String number, String method) {
    this.jvm = jvm;
    this.number = number;
    this.method = method;
  }

  public boolean isDone() {
    return reply.isDone();
  }

  /** Fails the test if the method threw. */
  public String result() {
    if (failed()) {
      throw new AssertionError(method + " threw " + await()[2] + jvm.log());
    }
    return outcome();
  }

  public boolean failed() {
    return await().length > 2;
  }

  /** The result, or the class and message of what was thrown. */
  public String outcome() {
    return await()[1];
  }

  public void interrupt() {
    jvm.launcher().call("interrupt", number);
  }

  String number() {
    return number;
  }

  void complete(String[] words) {
    reply.complete(words);
  }

  void lose(IOException cause) {
    reply.completeExceptionally(cause);
  }

  private String[] await() {
    return Await.result(() -> method + " return\n" + jvm.log(), reply);
  }
}
