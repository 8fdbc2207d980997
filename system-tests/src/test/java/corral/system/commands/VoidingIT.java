package corral.system.commands;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Await;
import corral.system.harness.Call;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What another JVM does to an entry while it is being loaded. */
class VoidingIT extends BenchSuite {
  static Stream<String> stringChanges() {
    return inEveryBatch(
        "DEL K",
        "DEL cart:ID K",
        "UNLINK K",
        "GETDEL K",
        "EXPIRE K 0",
        "PEXPIRE K -1",
        "EXPIREAT K 1",
        "SET K new",
        "SETEX K 1000 new",
        "PSETEX K 1000000 new",
        "GETSET K new",
        "MSET cart:ID full K new",
        "SET draft:ID new; RENAME draft:ID K",
        "SET draft:ID new; COPY draft:ID K");
  }

  static Stream<String> fieldChanges() {
    return inEveryBatch("DEL K", "HDEL K a", "HSET K a new", "HMSET K b new a new");
  }

  private static Stream<String> inEveryBatch(String... changes) {
    return Stream.of(changes)
        .flatMap(
            change ->
                Stream.of(change, "MULTI; " + change + "; END", "PIPELINE; " + change + "; END"));
  }

  @ParameterizedTest
  @MethodSource("stringChanges")
  @ValueSource(
      strings = {
        "FLUSHDB",
        "FLUSHALL",
        "CLEAR KEYS K*",
        "CLEAR SCAN K*",
        "SET K-a x; CLEAR KEYS K*",
        "SET K-a x; CLEAR SCAN K*"
      })
  void change_duringTheLoadOfAString_keepsTheOldValueOut(String change) {
    Call leader = lead("GET K", "SETEX K 1000 old");

    changeElsewhere(change);
    row.release();
    leader.result();

    assertThat(bench.first().call("steps", spell("GET K"))).isIn("[null]", "[new]");
  }

  @ParameterizedTest
  @MethodSource("fieldChanges")
  void change_duringTheLoadOfAField_keepsTheOldValueOut(String change) {
    Call leader = lead("HGET K a", "HSET K a old");

    changeElsewhere(change);
    row.release();
    leader.result();

    assertThat(bench.first().call("steps", spell("HGET K a"))).isIn("[null]", "[new]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MULTI; SETEX K 1000 old; END", "PIPELINE; SETEX K 1000 old; END"})
  void delete_beforeABatchedFill_keepsTheOldValueOut(String fill) {
    Call leader = lead("GET K", fill);

    elsewhere("DEL K");
    row.release();
    leader.result();

    Await.until("the stale fill go", () -> !REDIS.client().exists(row.key()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"FLUSHDB", "FLUSHALL"})
  void flush_duringALoad_letsAWaiterLoadAfresh(String flush) {
    lead("GET K", "SET K $");
    Call waiter = bench.second().start("play", spell("GET K"));
    bench.awaitParked(1);

    elsewhere(flush);

    assertThat(waiter.result()).isEqualTo("[null]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DEL K-other",
        "HDEL K b",
        "HSET K b new",
        "CLEAR KEYS cart:*",
        "SET K-a x; KEYS K*"
      })
  void change_toSomethingElse_leavesTheFill(String change) {
    Call leader = lead("HGET K a", "HSET K a dune");

    changeElsewhere(change);
    row.release();
    leader.result();

    assertThat(bench.first().call("steps", spell("HGET K a"))).isEqualTo("[dune]");
  }

  @Test
  void lease_evictedWithNoDelete_leavesTheFill() {
    Call leader = lead("GET K", "SET K dune");

    assertThat(REDIS.client().del("corral:{" + row.key() + "}")).isEqualTo(1);
    row.release();
    leader.result();

    assertThat(bench.first().call("steps", spell("GET K"))).isEqualTo("[dune]");
  }

  /** The PING shows that the server has also run whatever followed the change. */
  private void changeElsewhere(String change) {
    elsewhere(change + "; PING");
  }
}
