package bench.load;

import static bench.peers.Peer.CORRAL;
import static bench.peers.Peer.CORRAL_LETTUCE;
import static bench.peers.Peer.CORRAL_REFRESH;
import static bench.peers.Peer.JEDIS;
import static bench.peers.Peer.JETCACHE;
import static bench.peers.Peer.JETCACHE_REFRESH;
import static bench.peers.Peer.POLLING_LOCK;
import static bench.peers.Peer.REDISSON;
import static bench.peers.Peer.SPRING_LOCK;
import static bench.report.Stats.quantile;

import bench.host.Traffic;
import bench.peers.Peer;
import bench.report.Table;
import bench.rig.Rig;
import bench.rig.Time;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Steady, skewed traffic with expiring keys, on a source that has ten connections. */
public final class Steady {
  private static final List<Peer> PEERS =
      List.of(
          JEDIS,
          POLLING_LOCK,
          SPRING_LOCK,
          REDISSON,
          JETCACHE,
          JETCACHE_REFRESH,
          CORRAL,
          CORRAL_REFRESH,
          CORRAL_LETTUCE);
  private static final int JVMS = 2;
  private static final int CONNECTIONS = 10;

  private Steady() {}

  public static Table measure(Rig rig) throws IOException {
    Table table =
        new Table("", "loads", "p50, ms", "p99, ms", "slowest, ms", "over 100 ms", "unanswered");
    for (Peer peer : rig.options.wanted(PEERS)) {
      try (Fleet fleet = new Fleet(rig, peer, JVMS, Traffic.TTL, CONNECTIONS / JVMS)) {
        List<Long> micros = play(fleet);
        table.row(
            peer.label,
            fleet.loads(),
            millisAt(micros, 0.5),
            millisAt(micros, 0.99),
            millisAt(micros, 1),
            micros.stream().filter(took -> took > 100_000).count(),
            Collections.frequency(micros, Traffic.UNANSWERED));
      }
    }
    return table;
  }

  private static List<Long> play(Fleet fleet) throws IOException {
    fleet.askAll("loadTime", Fleet.LOAD_TIME);
    long start = Time.micros();
    for (int seed = 0; seed < JVMS; seed++) {
      fleet.jvms.get(seed).send("traffic", start, seed);
    }
    return fleet.answers().stream()
        .flatMap(times -> Stream.of(times.split(" ", -1)))
        .map(Long::valueOf)
        .toList();
  }

  private static String millisAt(List<Long> micros, double share) {
    double took = quantile(micros, Long::doubleValue, share);
    return took >= (double) Traffic.UNANSWERED ? "unanswered" : Table.decimal(took / 1000, 1);
  }
}
