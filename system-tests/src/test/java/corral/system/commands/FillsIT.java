package corral.system.commands;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Herd;
import corral.system.harness.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FillsIT extends BenchSuite {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET K $ EX 1000",
        "SET K $ PX 1000000",
        "SET K $ EXAT 9000000000",
        "SET K $ PXAT 9000000000000",
        "SET K $ KEEPTTL",
        "SET K $ GET",
        "SET K $ NX EX 1000",
        "SETNX K $",
        "SETEX K 1000 $",
        "PSETEX K 1000000 $",
        "GETSET K $",
        "MSET cart:ID full K $",
        "SET K $; EXPIRE K 1000",
        "SET draft:ID $; RENAME draft:ID K",
        "MULTI; SET K $; EXPIRE K 1000; END",
        "PIPELINE; SET K $; EXPIRE K 1000; END",
        "EVAL return(redis.call('SET',KEYS[1],ARGV[1])) 1 K $"
      })
  void fill_inAnyForm_endsTheWaitAndStays(String fill) {
    Herd herd = stampede("GET K", fill);

    row.release();

    assertOneLoaded(herd, row.value());
    assertThat(REDIS.client().get(row.key())).isEqualTo(row.value());
  }

  @Test
  void fill_ofAString_wakesWaitersBeforeTheSiteExits() {
    Row afterwards = Database.row().hold();
    Herd herd = stampede("GET K", "SET K $; LOAD " + afterwards.id());

    row.release();

    Await.until("the waiters return", () -> herd.done() == WAITERS);
    afterwards.release();
    assertOneLoaded(herd, row.value());
  }

  @Test
  void fill_thatRedisRefuses_failsAsItWouldWithNoAgent() {
    Call leader = lead("GET K", "SETEX K 0 $");

    row.release();

    assertThat(leader.outcome()).contains("invalid expire time");
    assertThat(bench.first().call("steps", spell("SET K dune; GET K"))).isEqualTo("[OK, dune]");
  }
}
