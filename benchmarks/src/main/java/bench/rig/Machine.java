package bench.rig;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;

/** What the figures were measured on. */
public final class Machine {
  private Machine() {}

  public static String describe(Rig rig) throws IOException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (RedisServer redis = new RedisServer(rig)) {
      return "Measured on %s cores (%s) with %s GB, %s, %s %s and Redis %s.\n"
          .formatted(
              system.getAvailableProcessors(),
              system.getArch(),
              Math.round(system.getTotalMemorySize() / Math.pow(2, 30)),
              system.getName(),
              System.getProperty("java.vm.name"),
              System.getProperty("java.version"),
              redis.version());
    }
  }
}
