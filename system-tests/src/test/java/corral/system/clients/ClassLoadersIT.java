package corral.system.clients;

import corral.system.harness.App;
import corral.system.harness.Fleet;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Redis;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassLoadersIT {
  @Test
  void herd_acrossVersionsInLoadersOfOneJvm_loadsOnce() {
    Redis redis = Shared.SINGLE.redis();
    try (Fleet fleet = Fleet.of(1, Jvm.with(Libraries.NONE).agent(ClientSuite.RULE))) {
      Jvm jvm = fleet.jvms().get(0);
      List<App> apps =
          List.of(
              jvm.openInChildLoader(Libraries.jedis("2.9.3"), JedisShop.class, redis),
              jvm.openInChildLoader(Libraries.JEDIS, JedisShop.class, redis),
              jvm.openInChildLoader(Libraries.lettuce("5.3.7"), LettuceShop.class, redis),
              jvm.openInChildLoader(Libraries.LETTUCE, LettuceShop.class, redis));

      apps.forEach(app -> new Service(List.of(app)).assertOneLoad(5, "find"));
      new Service(apps).assertOneLoad(3, "find");
    }
  }
}
