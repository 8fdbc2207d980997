package corral.system.commands;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Database;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JitterIT extends BenchSuite {
  /** In seconds: so long that the time a test takes is lost in it. */
  private static final long TTL = 10_000_000;

  private static final long SLACK = 1000;
  private static final int KEYS = 30;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SETEX K SECONDS v",
        "PSETEX K MILLIS v",
        "SET K v EX SECONDS",
        "SET K v PX MILLIS",
        "SET K v EXAT WHEN",
        "SET K v PXAT WHEN000",
        "SET K v; EXPIRE K SECONDS",
        "SET K v; PEXPIRE K MILLIS",
        "SET K v; EXPIREAT K WHEN",
        "HSET K a v; EXPIRE K SECONDS",
        "RPUSH K v; EXPIRE K SECONDS",
        "MULTI; SETEX K SECONDS v; END",
        "PIPELINE; SET K v; EXPIRE K SECONDS; END"
      })
  void ttl_inAnyForm_isShortenedByUpToATenth(String write) {
    LongSummaryStatistics ttls = ttlsAfter("book:", write);

    assertThat(ttls.getMax()).isLessThanOrEqualTo(TTL);
    assertThat(ttls.getMin()).isGreaterThan(TTL * 9 / 10 - SLACK);
    assertThat(ttls.getMax() - ttls.getMin()).isGreaterThan(TTL / 50);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET K v NX EX SECONDS",
        "SET K v; SET K v XX PX MILLIS",
        "SETNX K v; EXPIRE K SECONDS",
        "INCR K; EXPIRE K SECONDS",
        "HINCRBY K a 1; EXPIRE K SECONDS"
      })
  void ttl_ofALockOrCounter_isKept(String write) {
    assertThat(ttlsAfter("book:", write).getMin()).isBetween(TTL - SLACK, TTL);
  }

  @Test
  void ttl_ofAKeyUnderNoRule_isKept() {
    assertThat(ttlsAfter("cart:", "SETEX K SECONDS v").getMin()).isBetween(TTL - SLACK, TTL);
  }

  @Test
  void ttl_none_isNotAdded() {
    assertThat(ttlsAfter("book:", "SET K v").getMax()).isEqualTo(-1);
  }

  @Test
  void ttl_ofOneMillisecond_isNotBroughtToZero() {
    String writes = String.join("; ", Collections.nCopies(KEYS, "PSETEX K 1 v"));

    assertThat(elsewhere(writes)).isEqualTo(Collections.nCopies(KEYS, "OK").toString());
  }

  private LongSummaryStatistics ttlsAfter(String prefix, String write) {
    String steps =
        write
            .replace("SECONDS", String.valueOf(TTL))
            .replace("MILLIS", TTL + "000")
            .replace("WHEN", String.valueOf(Instant.now().getEpochSecond() + TTL));
    List<String> keys = Stream.generate(() -> prefix + Database.row().id()).limit(KEYS).toList();
    elsewhere(
        keys.stream()
            .map(key -> steps.replaceAll("\\bK\\b", key))
            .collect(Collectors.joining("; ")));
    return keys.stream().mapToLong(REDIS.client()::ttl).summaryStatistics();
  }
}
