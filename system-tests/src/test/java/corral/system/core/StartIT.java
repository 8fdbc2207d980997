package corral.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Database;
import corral.system.harness.Deployments;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jdk;
import corral.system.harness.Jvm;
import corral.system.harness.Launch;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Scratch;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.shop.JedisShop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The host starts whatever its agent.properties holds, and the log says what is protected. */
class StartIT {
  private static final String KEYS = "rule.books.keys = book:*";

  static List<Jdk> jdks() {
    return Jdk.all();
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void start_goodFile_logsWhatIsProtected(Jdk jdk) {
    try (Fleet fleet = Fleet.of(1, Jvm.with(Libraries.JEDIS).on(jdk).agent(HerdIT.RULE))) {
      Service shop = fleet.open(JedisShop.class, Shared.PASSWORD.redis());

      shop.assertOneLoad(5, "find");

      Jvm jvm = shop.first().jvm();
      Stream.of("books", "Jedis", "host.shop.Shop#find").forEach(jvm::awaitLog);
      assertThat(jvm.log()).doesNotContain("WARN", Deployments.PASSWORD, "title-");
    }
  }

  @Test
  void start_missingFile_namesItAndProtectsNothing() {
    Path missing = Scratch.directory("config").resolve("absent.properties");

    assertUnprotected(Jvm.with(Libraries.JEDIS).agent(missing), "absent.properties");
  }

  @ParameterizedTest
  @CsvSource({
    "rule.books.jitter = lots, rule.books.jitter",
    "rule.books.jiter = 5%, rule.books.jiter"
  })
  void start_wrongLine_namesItsKeyAndCostsItsRule(String line, String key) {
    assertUnprotected(Jvm.with(Libraries.JEDIS).agent(KEYS, line), key);
  }

  @Test
  void start_fileOverTheLimit_isRefusedByName() {
    assertUnprotected(Jvm.with(Libraries.JEDIS).agent(KEYS, "#".repeat(1 << 20)), "1 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "observe"})
  void start_modeThatChangesNothing_letsEveryCallerLoad(String mode) {
    try (Fleet fleet = Fleet.of(1, Jvm.with(Libraries.JEDIS).agent("mode = " + mode, KEYS))) {
      assertEveryCallerLoads(fleet);
    }
  }

  @Test
  void start_wrongLineInAnotherRule_stillProtects() {
    try (Fleet fleet =
        Fleet.of(
            1,
            Jvm.with(Libraries.JEDIS)
                .agent(KEYS, "rule.carts.keys = cart:*", "rule.carts.max-wait = soon"))) {
      fleet.open(JedisShop.class, Shared.SINGLE.redis()).assertOneLoad(5, "find");

      assertThat(fleet.jvms().get(0).logLines("rule.carts.max-wait")).hasSize(1);
    }
  }

  private static void assertUnprotected(Launch launch, String logged) {
    try (Fleet fleet = Fleet.of(1, launch)) {
      assertEveryCallerLoads(fleet);

      assertThat(fleet.jvms().get(0).logLines("WARN", logged)).hasSize(1);
    }
  }

  private static void assertEveryCallerLoads(Fleet fleet) {
    Row row = Database.row().hold();
    Herd herd = fleet.open(JedisShop.class, Shared.SINGLE.redis()).herd(5, "find", row.id());
    row.awaitLoads(5);
    row.release();
    assertThat(herd.results()).containsOnly(row.value());
  }
}
