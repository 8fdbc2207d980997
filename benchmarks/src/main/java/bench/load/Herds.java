package bench.load;

import static bench.peers.Peer.CORRAL;
import static bench.peers.Peer.CORRAL_LETTUCE;
import static bench.peers.Peer.JEDIS;
import static bench.peers.Peer.JETCACHE;
import static bench.peers.Peer.LETTUCE;
import static bench.peers.Peer.POLLING_LOCK;
import static bench.peers.Peer.REDISSON;
import static bench.peers.Peer.SPRING_LOCK;
import static bench.report.Stats.median;
import static java.util.Objects.requireNonNull;

import bench.load.Fleet.Result;
import bench.peers.Peer;
import bench.report.Chart;
import bench.report.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Many callers ask for one cold key at one moment. */
public final class Herds {
  private static final List<Peer> PEERS =
      List.of(
          JEDIS, POLLING_LOCK, SPRING_LOCK, REDISSON, JETCACHE, CORRAL, LETTUCE, CORRAL_LETTUCE);
  private static final int UNMEASURED_ROUNDS = 4;

  private final Fleets fleets;

  public Herds(Fleets fleets) {
    this.fleets = fleets;
  }

  public Table herd(Chart chart) throws IOException {
    Table table =
        new Table("", "loads", "slowest caller, ms", "against no protection", "Redis commands");
    Map<Peer, List<Result>> results = run(PEERS, Fleet.CALLERS, 15);
    results.forEach(
        (peer, rounds) -> {
          double loads = median(rounds, Result::loads);
          double ratio = ratio(results, peer);
          double commands = median(rounds, round -> round.commands().all());
          table.row(
              peer.label,
              loads,
              median(rounds, Result::slowestMillis),
              Table.decimal(ratio, 2),
              commands);
          if (peer != LETTUCE) {
            chart.add(new Chart.Row(peer.label, peer.hasAgent(), loads, ratio, commands));
          }
        });
    return table;
  }

  public Table tenTimesTheCallers() throws IOException {
    Table table =
        new Table(
            "",
            "callers",
            "loads",
            "slowest caller, against no protection",
            "`GET`s",
            "other commands");
    for (int callers : new int[] {Fleet.CALLERS, Fleet.CALLERS * 10}) {
      var results = run(List.of(JEDIS, CORRAL, LETTUCE, CORRAL_LETTUCE), callers, 7);
      results.forEach(
          (peer, rounds) ->
              table.row(
                  peer.label,
                  callers * fleets.jvmsEach,
                  median(rounds, Result::loads),
                  Table.decimal(ratio(results, peer), 2),
                  median(rounds, round -> round.commands().gets()),
                  median(rounds, round -> round.commands().all() - round.commands().gets())));
    }
    return table;
  }

  private Map<Peer, List<Result>> run(List<Peer> peers, int callers, int rounds)
      throws IOException {
    Fleets.Trial<Result> herd = fleet -> fleet.herd(fleet.newId("cold"), callers);
    fleets.interleave(peers, fleets.rig.options.smoke ? 1 : UNMEASURED_ROUNDS, herd);
    return fleets.interleave(peers, fleets.rig.options.roundsOr(rounds), herd);
  }

  private static double ratio(Map<Peer, List<Result>> results, Peer peer) {
    return median(requireNonNull(results.get(peer)), Result::slowestMillis)
        / median(requireNonNull(results.get(peer.baseline())), Result::slowestMillis);
  }
}
