package corral.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Deployments;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Redis;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.bench.Bench;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.SafeEncoder;

/** The ACL in the manual is enough for everything, and none of it is spare. */
class PermissionsIT {
  private static final String GRANT = "ACL SETUSER app ";

  /** What these hosts need with no agent. */
  private static final String HOSTS_OWN =
      "~book:* +select +ping +get +hget +hset +setex +unlink +keys +flushdb";

  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          2,
          Jvm.with(Libraries.JEDIS.and(Libraries.LETTUCE))
              .agent(
                  "rule.books.keys = book:*",
                  "rule.books.site = host.shop.Shop#find, host.bench.Bench#through",
                  "rule.books.loader = host.shop.Shop#load",
                  "rule.books.negative-ttl = 60s"));

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void documentedAcl_everyFeature_nothingRefusedAndNothingUnused(String client) throws IOException {
    String grant = documentedGrant();
    Class<?> host = client.equals("Jedis") ? JedisShop.class : LettuceShop.class;
    try (Redis redis = Deployments.user(HOSTS_OWN + " " + grant);
        Service shops = FLEET.open(host, redis);
        App bench = FLEET.jvms().get(1).open(Bench.class, redis, "client=" + client)) {
      slowLoadIsShared(redis, shops);
      absenceIsRemembered(shops);
      Row field = Database.row();
      String fill = "LOAD %s; HSET %s f $".formatted(field.id(), field.key());
      assertThat(bench.call("through", "HGET " + field.key() + " f", fill)).isEqualTo(Bench.LOADED);
      for (String clearing : List.of("UNLINK %s", "KEYS %s*", "FLUSHDB")) {
        staleFillIsStopped(redis, shops.first(), bench, clearing);
      }

      List<String> refused = redis.server().ask(PermissionsIT::refusals);
      assertThat(refused).isEmpty();
      assertThat(Stream.of(grant.split(" ")).filter(word -> word.startsWith("+")))
          .isNotEmpty()
          .allMatch(command -> redis.calls(command.substring(1)) > 0, "used");
    }
  }

  private static void slowLoadIsShared(Redis redis, Service shops) {
    Row row = Database.row().hold();
    Herd herd = shops.herd(3, "find", row.id());
    row.awaitLoads(1);
    shops.awaitParked(5);
    redis.outlast(Duration.ofSeconds(3));
    row.release();
    assertThat(herd.results()).containsOnly(row.value());
    assertThat(row.loads()).isEqualTo(1);
  }

  private static void absenceIsRemembered(Service shops) {
    Row missing = Database.row().set(null);
    assertThat(shops.first().call("find", missing.id())).isNull();
    assertThat(shops.second().call("find", missing.id())).isNull();
    assertThat(missing.loads()).isEqualTo(1);
  }

  private static void staleFillIsStopped(Redis redis, App shop, App other, String clearing) {
    Row row = Database.row().hold();
    Call leader = shop.start("find", row.id());
    row.awaitLoads(1);
    other.call("steps", clearing.replace("%s", row.key()));
    row.release();
    assertThat(leader.result()).isEqualTo(row.value());
    Await.until("the fill go after " + clearing, () -> redis.client().get(row.key()) == null);
  }

  private static List<String> refusals(Jedis jedis) {
    List<?> log =
        (List<?>) SafeEncoder.encodeObject(jedis.sendCommand(Protocol.Command.ACL, "LOG"));
    return log.stream().map(String::valueOf).toList();
  }

  private static String documentedGrant() throws IOException {
    return Files.readAllLines(Path.of("..", "docs", "safety.md")).stream()
        .filter(line -> line.startsWith(GRANT))
        .map(line -> line.substring(GRANT.length()))
        .findFirst()
        .orElseThrow();
  }
}
