package corral.system.harness;

import java.util.List;

/** An application in a forked JVM. Its public methods are called by name. */
public record App(Jvm jvm, String name) implements AutoCloseable {
  /** Waits for the result, and fails the test if the method throws. */
  public String call(String method, String... arguments) {
    return start(method, arguments).result();
  }

  public Call start(String method, String... arguments) {
    return jvm.send(name, method, arguments);
  }

  public Herd herd(int callers, String method, String... arguments) {
    return Herd.of(List.of(this), callers, method, arguments);
  }

  @Override
  public void close() {
    jvm.launcher().call("close", name);
  }
}
