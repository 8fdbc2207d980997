package bench.load;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import bench.peers.Peer;
import bench.rig.RedisServer;
import bench.rig.Rig;
import bench.rig.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The JVMs of one peer, warmed up, and the Redis that they alone use. */
final class Fleet implements AutoCloseable {
  record Result(int loads, double slowestMillis, RedisServer.Commands commands) {}

  static final int CALLERS = 25;
  static final Duration LOAD_TIME = Duration.ofMillis(200);

  /** Time for what is sent after the last caller's answer, such as a release, to be counted. */
  private static final Duration SETTLE = Duration.ofMillis(30);

  final Peer peer;
  final List<Jvm> jvms = new ArrayList<>();
  private final RedisServer redis;
  private final Path rounds;
  private int ids;
  private long released;

  Fleet(Rig rig, Peer peer, int size, Duration ttl, int connectionsEach) throws IOException {
    System.err.println("  starting " + peer.label);
    this.peer = peer;
    rounds = rig.log("rounds").toPath();
    redis = new RedisServer(rig);
    for (int n = 0; n < size; n++) {
      jvms.add(new Jvm(rig, peer, redis.port, ttl, connectionsEach));
    }
    for (Jvm jvm : jvms) {
      jvm.send("warm", newId("warm"), rig.options.smoke ? 5 : 300);
    }
    answers();
  }

  /** An id that this fleet has never cached. */
  String newId(String kind) {
    return kind + ++ids;
  }

  List<String> askAll(Object... order) throws IOException {
    jvms.forEach(jvm -> jvm.send(order));
    return answers();
  }

  List<String> answers() throws IOException {
    List<String> answers = new ArrayList<>();
    for (Jvm jvm : jvms) {
      answers.add(jvm.answer());
    }
    return answers;
  }

  Result herd(String id, int callersEach) throws IOException {
    release(id, callersEach);
    return finish();
  }

  void release(String id, int callersEach) throws IOException {
    askAll("gather", id, callersEach);
    redis.resetCommands();
    released = Time.micros();
    askAll("release");
  }

  Result finish() throws IOException {
    long lastEnd = askAll("lastEnd").stream().mapToLong(Long::parseLong).max().orElseThrow();
    Time.sleep(SETTLE);
    Result result = new Result(loads(), (lastEnd - released) / 1000.0, redis.commands());
    Files.writeString(rounds, peer.label + ": " + result + "\n", CREATE, APPEND);
    return result;
  }

  int loads() throws IOException {
    return askAll("loads").stream().mapToInt(Integer::parseInt).sum();
  }

  /** Waits until a released herd has begun a load, and gives a JVM that runs one. */
  Jvm leader() throws IOException {
    while (true) {
      for (Jvm jvm : jvms) {
        if (!jvm.ask("loads").equals("0")) {
          return jvm;
        }
      }
      Time.sleep(Duration.ofMillis(2));
    }
  }

  void sleepUntilMidLoad() {
    Time.sleepUntil(released + LOAD_TIME.dividedBy(2).toNanos() / 1000);
  }

  @Override
  public void close() {
    jvms.forEach(Jvm::close);
    redis.close();
  }
}
