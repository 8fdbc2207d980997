package bench.load;

import static bench.peers.Peer.CORRAL;
import static bench.peers.Peer.CORRAL_LETTUCE;
import static bench.peers.Peer.CORRAL_LOADER;
import static bench.peers.Peer.JEDIS;
import static bench.peers.Peer.JETCACHE;
import static bench.peers.Peer.LETTUCE;
import static bench.peers.Peer.POLLING_LOCK;
import static bench.peers.Peer.REDISSON;
import static bench.peers.Peer.SPRING_LOCK;
import static bench.report.Stats.median;
import static bench.report.Stats.quantile;

import bench.peers.Peer;
import bench.report.Table;
import bench.rig.RedisServer;
import bench.rig.Rig;
import bench.rig.SlowRelay;
import bench.rig.Time;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a miss costs when nobody else wants the key. */
public final class LoneMiss {
  private record Cost(double roundTrips, long commands) {}

  private static final List<Peer> PEERS =
      List.of(
          JEDIS,
          POLLING_LOCK,
          SPRING_LOCK,
          REDISSON,
          JETCACHE,
          CORRAL,
          CORRAL_LOADER,
          LETTUCE,
          CORRAL_LETTUCE);
  private static final int UNMEASURED_MISSES = 3;

  private LoneMiss() {}

  public static Table measure(Rig rig) throws IOException {
    Table table = new Table("", "round trips", "Redis commands");
    for (Peer peer : rig.options.wanted(PEERS)) {
      List<Cost> costs = misses(rig, peer);
      table.row(peer.label, quantile(costs, Cost::roundTrips, 0), median(costs, Cost::commands));
    }
    return table;
  }

  private static List<Cost> misses(Rig rig, Peer peer) throws IOException {
    List<Cost> costs = new ArrayList<>();
    try (RedisServer redis = new RedisServer(rig);
        SlowRelay relay = new SlowRelay(redis.port);
        Jvm jvm = new Jvm(rig, peer, relay.port(), Duration.ofMinutes(10), 1)) {
      for (int n = 0; n < UNMEASURED_MISSES + rig.options.roundsOr(5); n++) {
        redis.resetCommands();
        double millis = jvm.millisFor("find", n);
        Time.sleep(Duration.ofMillis(SlowRelay.ROUND_TRIP_MILLIS));
        costs.add(
            new Cost(Math.floor(millis / SlowRelay.ROUND_TRIP_MILLIS), redis.commands().all()));
      }
    }
    return costs.subList(UNMEASURED_MISSES, costs.size());
  }
}
