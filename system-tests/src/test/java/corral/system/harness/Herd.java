package corral.system.harness;

import java.util.ArrayList;
import java.util.List;

/** Calls that run at the same time. */
public record Herd(List<Call> calls) {
  public static Herd of(List<App> apps, int callersInEach, String method, String... arguments) {
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < callersInEach; i++) {
      apps.forEach(app -> calls.add(app.start(method, arguments)));
    }
    return new Herd(calls);
  }

  public long done() {
    return calls.stream().filter(Call::isDone).count();
  }

  /** Fails the test if any call threw. */
  public List<String> results() {
    return calls.stream().map(Call::result).toList();
  }

  public List<String> outcomes() {
    return calls.stream().map(Call::outcome).toList();
  }
}
