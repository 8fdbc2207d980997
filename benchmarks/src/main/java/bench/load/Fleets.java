package bench.load;

import bench.peers.Peer;
import bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Four JVMs for each peer, started when first needed and kept from one section to the next. */
public final class Fleets implements AutoCloseable {
  interface Trial<T> {
    T run(Fleet fleet) throws IOException;
  }

  final Rig rig;
  final int jvmsEach;
  private final Map<Peer, Fleet> running = new EnumMap<>(Peer.class);

  public Fleets(Rig rig) {
    this.rig = rig;
    this.jvmsEach = rig.options.smoke ? 2 : 4;
  }

  List<Fleet> of(List<Peer> peers) throws IOException {
    List<Fleet> fleets = new ArrayList<>();
    for (Peer peer : rig.options.wanted(peers)) {
      Fleet fleet = running.get(peer);
      if (fleet == null) {
        fleet = start(peer);
        running.put(peer, fleet);
      }
      fleets.add(fleet);
    }
    return fleets;
  }

  /** Each round tries every peer once, so that a drift in the machine falls on all alike. */
  <T> Map<Peer, List<T>> interleave(List<Peer> peers, int rounds, Trial<T> trial)
      throws IOException {
    Map<Peer, List<T>> results = new LinkedHashMap<>();
    List<Fleet> fleets = of(peers);
    for (int round = 0; round < rounds; round++) {
      for (Fleet fleet : fleets) {
        results.computeIfAbsent(fleet.peer, peer -> new ArrayList<>()).add(trial.run(fleet));
      }
    }
    return results;
  }

  @Override
  public void close() {
    running.values().forEach(Fleet::close);
    running.clear();
  }

  private Fleet start(Peer peer) throws IOException {
    Fleet fleet = new Fleet(rig, peer, jvmsEach, Duration.ofMinutes(10), Integer.MAX_VALUE);
    // Short loads warm the waiting code cheaply; then full ones, for whatever adapts to load time.
    fleet.askAll("loadTime", Duration.ofMillis(20));
    long until = System.nanoTime() + Duration.ofSeconds(2).toNanos();
    while (!rig.options.smoke && System.nanoTime() - until < 0) {
      fleet.herd(fleet.newId("warm"), Fleet.CALLERS);
    }
    fleet.askAll("loadTime", Fleet.LOAD_TIME);
    return fleet;
  }
}
