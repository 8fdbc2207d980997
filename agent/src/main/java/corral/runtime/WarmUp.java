package corral.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import corral.config.ConfigFile;
import corral.support.Bytes;
import corral.support.Clock;
import corral.support.HostMethod;
import corral.weave.WeaveReport;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;

/**
 * Runs the path of a miss on a private copy of the core, with a pretend Redis. Stampedes are rare,
 * so that code would otherwise be loaded, interpreted and compiled in the midst of one, when the
 * host has no processor to spare.
 */
final class WarmUp {
  /**
   * Well past the 256 calls at which the JVM first compiles a method. With 260, herds are slower.
   */
  private static final int ROUNDS = 300;

  /** One round loads the classes while the client connects. More would slow its first request. */
  private static final long PAUSE_NANOS = MILLISECONDS.toNanos(600);

  private static final String RULES =
      "rule.s.keys = expired:*\nrule.s.site = WarmUp#find\nrule.s.stale-while-revalidate = 1m\n"
          + "rule.r.keys = *\nrule.r.site = WarmUp#find";

  final Core core;
  private final int site;

  WarmUp(Clock clock, Clock chores) {
    core = new Core(clock, chores, (rule, frame) -> {}, new WeaveReport());
    core.use(ConfigFile.of(RULES).config());
    HostMethod method = new HostMethod("WarmUp", "find", "(Ljava/lang/String;)V");
    site = core.addSite(method, new HashSet<>(Arrays.asList("r", "s")), Collections.emptySet());
  }

  static void run(Clock clock, Clock chores, boolean withExpiredValues) {
    WarmUp warmUp = new WarmUp(clock, chores);
    warmUp.round(0, withExpiredValues);
    try {
      NANOSECONDS.sleep(PAUSE_NANOS);
    } catch (InterruptedException stopped) {
      return;
    }
    Bytes.sha1(new byte[0]); // Its first call loads the security providers.
    for (int done = 1; done < ROUNDS; done++) {
      warmUp.round(done, withExpiredValues);
    }
  }

  /** Each miss has a new key. One that was missed again would count as deleted, and be reloaded. */
  void round(int number, boolean withExpiredValues) {
    new PretendMiss(core, site, "led:" + number, true).run();
    new PretendMiss(core, site, "awaited:" + number, false).run();
    if (withExpiredValues) {
      new PretendMiss(core, site, "expired:" + number, false).run();
    }
  }
}
