package bench.load;

import static bench.peers.Peer.CORRAL;
import static bench.peers.Peer.CORRAL_LETTUCE;
import static bench.peers.Peer.CORRAL_LOADER;
import static bench.peers.Peer.JEDIS;
import static bench.peers.Peer.JETCACHE;
import static bench.peers.Peer.POLLING_LOCK;
import static bench.peers.Peer.REDISSON;
import static bench.peers.Peer.SPRING_LOCK;
import static bench.report.Stats.median;

import bench.host.SlowSource;
import bench.load.Fleet.Result;
import bench.peers.Peer;
import bench.report.Table;
import bench.rig.Time;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The same herd, when the load does not simply succeed. */
public final class Troubles {
  private record TwoHerds(Result first, Result second) {}

  private record Deletion(boolean leftStale, double millis) {}

  private interface Beginning {
    void begin(Fleet fleet) throws IOException;
  }

  private static final List<Peer> PEERS =
      List.of(
          JEDIS,
          POLLING_LOCK,
          SPRING_LOCK,
          REDISSON,
          JETCACHE,
          CORRAL,
          CORRAL_LOADER,
          CORRAL_LETTUCE);

  private final Fleets fleets;
  private final int rounds;

  public Troubles(Fleets fleets) {
    this.fleets = fleets;
    this.rounds = fleets.rig.options.roundsOr(3);
  }

  public Table missingRow() throws IOException {
    Table table =
        new Table("", "loads", "slowest caller, ms", "second herd: loads", "slowest caller, ms");
    fleets
        .interleave(PEERS, rounds, Troubles::twoHerdsForNothing)
        .forEach(
            (peer, herds) ->
                table.row(
                    peer.label,
                    median(herds, two -> two.first.loads()),
                    median(herds, two -> two.first.slowestMillis()),
                    median(herds, two -> two.second.loads()),
                    median(herds, two -> two.second.slowestMillis())));
    return table;
  }

  public Table deleteDuringLoad() throws IOException {
    Table table = new Table("", "rounds that left a stale value", "the delete took, ms");
    fleets
        .interleave(PEERS, rounds, Troubles::deleteMidLoad)
        .forEach(
            (peer, deletions) ->
                table.row(
                    peer.label,
                    deletions.stream().filter(Deletion::leftStale).count() + " of " + rounds,
                    median(deletions, Deletion::millis)));
    return table;
  }

  public Table failingSource() throws IOException {
    return overlapping(
        "loads", fleet -> fleet.release(fleet.newId(SlowSource.FAILING), Fleet.CALLERS));
  }

  public Table killedLeader() throws IOException {
    Table table = overlapping("loads in the other JVMs", Troubles::killLeaderMidLoad);
    fleets.close(); // Each is one JVM short now.
    return table;
  }

  /** One round each. The locks sleep through many seconds here, so the peers' rounds overlap. */
  private Table overlapping(String loads, Beginning beginning) throws IOException {
    List<Fleet> all = fleets.of(PEERS);
    for (Fleet fleet : all) {
      beginning.begin(fleet);
      Time.sleep(Duration.ofSeconds(1));
    }
    Table table = new Table("", loads, "slowest caller, ms");
    for (Fleet fleet : all) {
      Result result = fleet.finish();
      table.row(fleet.peer.label, result.loads(), result.slowestMillis());
    }
    return table;
  }

  private static TwoHerds twoHerdsForNothing(Fleet fleet) throws IOException {
    String id = fleet.newId(SlowSource.MISSING);
    return new TwoHerds(fleet.herd(id, Fleet.CALLERS), fleet.herd(id, Fleet.CALLERS));
  }

  private static Deletion deleteMidLoad(Fleet fleet) throws IOException {
    String id = fleet.newId("edited");
    fleet.release(id, Fleet.CALLERS);
    Jvm writer = fleet.jvms.get((fleet.jvms.indexOf(fleet.leader()) + 1) % fleet.jvms.size());
    fleet.sleepUntilMidLoad();
    fleet.askAll("newEdition");
    double millis = writer.millisFor("evict", id);
    fleet.finish();
    return new Deletion(!Boolean.parseBoolean(writer.ask("isFresh", id)), millis);
  }

  private static void killLeaderMidLoad(Fleet fleet) throws IOException {
    fleet.release(fleet.newId("orphan"), Fleet.CALLERS);
    Jvm leader = fleet.leader();
    fleet.sleepUntilMidLoad();
    leader.kill();
    fleet.jvms.remove(leader);
  }
}
