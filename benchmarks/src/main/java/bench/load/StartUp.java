package bench.load;

import static bench.report.Stats.median;
import static java.util.Objects.requireNonNull;

import bench.peers.Peer;
import bench.report.Table;
import bench.rig.RedisServer;
import bench.rig.Rig;
import bench.rig.Time;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** From the launch of a small Spring host to its first answer, which is a miss. */
public final class StartUp {
  private static final List<Peer> PEERS =
      List.of(Peer.SPRING, Peer.CORRAL_SPRING, Peer.CORRAL_SPRING_LOADER);

  private StartUp() {}

  public static Table measure(Rig rig) throws IOException {
    Map<Peer, List<Double>> times = new EnumMap<>(Peer.class);
    try (RedisServer redis = new RedisServer(rig)) {
      firstAnswer(rig, Peer.SPRING, redis); // Brings the jars into the page cache.
      for (int round = 0; round < rig.options.roundsOr(7); round++) {
        for (Peer peer : rig.options.wanted(PEERS)) {
          times.computeIfAbsent(peer, p -> new ArrayList<>()).add(firstAnswer(rig, peer, redis));
        }
      }
    }
    Table table = new Table("", "first answer, ms", "against no agent");
    times.forEach(
        (peer, rounds) -> {
          double millis = median(rounds, time -> time);
          double plain = median(requireNonNull(times.get(peer.baseline())), time -> time);
          table.row(peer.label, millis, Table.decimal(millis / plain, 2));
        });
    return table;
  }

  private static double firstAnswer(Rig rig, Peer peer, RedisServer redis) throws IOException {
    long launched = Time.micros();
    try (Jvm jvm = new Jvm(rig, peer, redis.port, Duration.ofMinutes(10), 1)) {
      jvm.ask("find", launched);
      return Time.millisSince(launched);
    }
  }
}
