package bench.rig;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/** The wall clock, in microseconds: the only one that the JVMs of a run share. */
public final class Time {
  private Time() {}

  public static long micros() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  public static double millisSince(long micros) {
    return (micros() - micros) / 1000.0;
  }

  public static void sleep(Duration duration) {
    sleepUntil(micros() + duration.toNanos() / 1000);
  }

  public static void sleepUntil(long micros) {
    for (long left = micros - micros(); left > 0; left = micros - micros()) {
      LockSupport.parkNanos(left * 1000);
    }
  }
}
