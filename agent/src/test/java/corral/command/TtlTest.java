package corral.command;

import static org.assertj.core.api.Assertions.assertThat;

import corral.support.Bytes;
import corral.testing.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TtlTest {
  private static final double ALMOST_ONE = Math.nextDown(1.0);

  private final Random random = new Random(20_260_102);

  @ParameterizedTest
  @CsvSource({
    "SET k v EX #, 1000",
    "SET k v px #, 1",
    "SET k EX GET PX #, 1",
    "SETEX k # v, 1000",
    "PSETEX k # v, 1",
    "GETEX k EX #, 1000",
    "GETEX k PX #, 1",
    "EXPIRE k #, 1000",
    "PEXPIRE k # NX, 1",
    "HEXPIRE k # FIELDS 1 f, 1000",
    "HPEXPIRE k # FIELDS 1 f, 1",
    "HSETEX k PX # FIELDS 1 EX 5, 1"
  })
  void shortened_isNeverLongerNeverZeroAndWithinTheShare(String form, long unitMillis) {
    for (int i = 0; i < 2000; i++) {
      long given = (long) Math.pow(10, random.nextDouble(15));
      double share = i % 10 == 0 ? 1 : random.nextDouble();
      Ttl ttl = ttl(form.replace("#", "" + given));

      assertThat(ttl.index).isEqualTo(Words.of(form).all().indexOf("#") - 1);
      assertThat(ttl.millisFromNow()).isEqualTo(given * unitMillis);
      assertThat(number(ttl.shortened(share, i % 3 == 0 ? ALMOST_ONE : random.nextDouble())))
          .as("%d by %s", given, share)
          .isBetween(Math.max(1, given - (long) (given * share)), given);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SET k v EXAT #, 1000",
    "SET k v PXAT #, 1",
    "GETEX k EXAT #, 1000",
    "EXPIREAT k #, 1000",
    "PEXPIREAT k #, 1",
    "HEXPIREAT k # FIELDS 1 f, 1000",
    "HPEXPIREAT k # FIELDS 1 f, 1"
  })
  void shortened_ofAPointInTime_takesAShareOfWhatIsLeft(String form, long unitMillis) {
    long day = 86_400_000 / unitMillis;
    long tomorrow = System.currentTimeMillis() / unitMillis + day;
    Ttl ttl = ttl(form.replace("#", "" + tomorrow));

    assertThat(number(ttl.shortened(0.1, 0))).isEqualTo(tomorrow);
    assertThat(tomorrow - number(ttl.shortened(0.1, ALMOST_ONE))).isBetween(day / 11, day / 10);
  }

  @Test
  void shortened_isSpreadEvenly() {
    Ttl ttl = ttl("SETEX k 100 v");
    Map<Long, Integer> counts = new HashMap<>();

    for (int i = 0; i < 55_000; i++) {
      counts.merge(number(ttl.shortened(0.1, random.nextDouble())), 1, Integer::sum);
    }

    assertThat(counts).hasSize(11).containsKeys(90L, 100L);
    assertThat(counts.values()).allMatch(count -> Math.abs(count - 5000) < 300);
  }

  @ParameterizedTest
  @ValueSource(strings = {"EXPIRE k 1", "EXPIRE k 0", "EXPIRE k -5", "SETEX k 0 v", "EXPIREAT k 9"})
  void shortened_withNothingToSpare_isUnchanged(String command) {
    Ttl ttl = ttl(command);

    assertThat(ttl.shortened(1, ALMOST_ONE).bytes()).isEqualTo(Words.of(command).get(1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ten",
        "1.5",
        "1e3",
        "+60",
        "060",
        "-0",
        "60\t",
        "0x10",
        "9223372036854775807",
        "99999999999999999999"
      })
  void ttl_thatRedisWouldRefuse_isLeftAlone(String number) {
    for (String form : List.of("SET k v EX #", "SETEX k # v", "EXPIRE k #", "PEXPIREAT k #")) {
      assertThat(ttl(form.replace("#", number))).as(form).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET k v",
        "SET k v KEEPTTL",
        "SET k v EX",
        "SET EX 60",
        "SET k EX 60",
        "SETEX k",
        "GETEX k PERSIST",
        "HSETEX k FIELDS 1 EX 60",
        "HSET k EX 60"
      })
  void ttl_whereThereIsNone_isNotFound(String command) {
    assertThat(ttl(command)).isNull();
  }

  private static Ttl ttl(String command) {
    Words words = Words.of(command);
    return words.command().ttl(words);
  }

  private static long number(Ttl ttl) {
    return Long.parseLong(Bytes.latin(ttl.bytes()));
  }
}
