package corral.system.spring;

import static corral.system.harness.Scratch.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Await;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.spring.BootShop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the counts on docs/spring.md true. */
class SpringPageIT {
  private static final int CALLERS = 100;
  private static final Libraries BOOT =
      Libraries.of(
          "org.springframework.boot:spring-boot-starter-data-redis:3.5.16",
          "com.github.ben-manes.caffeine:caffeine:3.2.2");

  @Test
  void table_ofLoads_isWhatABootApplicationMakes() {
    String page = unchecked(() -> Files.readString(Path.of("..", "docs", "spring.md")));
    try (Fleet plain = Fleet.of(2, Jvm.with(BOOT));
        Fleet guarded = Fleet.of(2, Jvm.with(BOOT).freshThreads().agent(CatalogSuite.ALL))) {
      for (String store : List.of("Caffeine", "Redis")) {
        assertThat(page)
            .contains(
                "| %s | %d | %d |".formatted(store, loads(plain, store), loads(guarded, store)));
      }
    }
  }

  private static int loads(Fleet fleet, String store) {
    try (Service shop = fleet.open(BootShop.class, Shared.SINGLE.redis(), "store=" + store)) {
      Row row = Database.row().hold();
      Herd herd = shop.herd(CALLERS / 2, "find", row.id());
      Await.until("every caller load or park", () -> row.loads() + fleet.parked() >= CALLERS);
      row.release();
      assertThat(herd.results()).containsOnly(row.value());
      return row.loads();
    }
  }
}
