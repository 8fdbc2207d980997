package corral.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import corral.simulation.World.Exchange;
import corral.testing.MemoryRedis;
import corral.testing.RedisServer;
import corral.testing.Store;
import corral.testing.VirtualClock;
import corral.testing.VirtualTimeRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the simulation's Redis, and its Lua, true to the real ones. */
class ReplayTest {
  private static final int SAMPLE = 100;

  @Test
  void schedules_onARealServer_getTheSameRepliesAndLeaveTheSameRecords(@TempDir Path directory)
      throws IOException {
    try (RedisServer server = RedisServer.start(directory)) {
      for (long seed = 0; seed < SAMPLE; seed++) {
        replay(Schedule.stormy(seed).run(), server);
      }
    }
  }

  private static void replay(Schedule schedule, RedisServer server) {
    VirtualClock clock = new VirtualClock();
    Store real = new VirtualTimeRedis(server, clock::millis);
    Store model = new MemoryRedis(clock);
    for (Exchange exchange : schedule.world.exchanges()) {
      clock.advance(exchange.millis() - clock.millis());
      List<String> words = exchange.words().all();
      model.call(words);
      assertThat(real.call(words))
          .as("seed %d, at %s", schedule.seed, exchange)
          .isEqualTo(exchange.reply());
      if (words.get(0).equals("EVAL")) {
        assertThat(record(real, words.get(3)))
            .as("seed %d, after %s", schedule.seed, exchange)
            .isEqualTo(record(model, words.get(3)));
      }
    }
  }

  private static Map.Entry<Object, Object> record(Store store, String lease) {
    return Map.entry(store.hash(lease), store.call("PTTL", lease));
  }
}
