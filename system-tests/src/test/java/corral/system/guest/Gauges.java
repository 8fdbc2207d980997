package corral.system.guest;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Jvm;
import host.guest.Probe;

/** What a forked JVM's JMX beans say. */
record Gauges(App probe) {
  /** For classes, and for tables that have grown and do not shrink. */
  private static final long SLACK_BYTES = 2 << 20;

  static Gauges of(Jvm jvm) {
    return new Gauges(jvm.open(Probe.class, null));
  }

  long counter(String rule, String attribute) {
    Await.until("the JMX beans", () -> !probe.call("counter", rule, attribute).equals("-1"));
    return Long.parseLong(probe.call("counter", rule, attribute));
  }

  long liveBytes() {
    return Long.parseLong(probe.call("liveBytes"));
  }

  void awaitNoGrowth(long before) {
    Await.until(
        () -> "the heap shrink to " + before + " from " + liveBytes() + probe.call("histogram"),
        () -> liveBytes() < before + SLACK_BYTES);
  }
}
