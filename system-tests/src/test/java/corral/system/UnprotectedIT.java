package corral.system;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Database;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Shared;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The control: with no agent, the same hosts on the same servers do stampede. */
class UnprotectedIT {
  @AutoClose
  private static final Jvm JVM = Jvm.with(Libraries.JEDIS.and(Libraries.LETTUCE)).start();

  @ParameterizedTest
  @EnumSource
  void herd_noAgent_loadsOnceForEachCaller(Shared deployment) {
    try (App jedis = JVM.open(JedisShop.class, deployment.redis());
        App lettuce = JVM.open(LettuceShop.class, deployment.redis())) {
      Row row = Database.row().hold();

      Herd herd = Herd.of(List.of(jedis, lettuce), 5, "find", row.id());
      row.awaitLoads(10);

      assertThat(JVM.parked()).isZero();
      row.release();
      assertThat(herd.results()).containsOnly(row.value());
      assertThat(deployment.redis().client().get(row.key())).isEqualTo(row.value());
    }
  }
}
