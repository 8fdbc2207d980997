package corral.system.clients;

import corral.system.harness.Fleet;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Resolver;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.shop.JedisShop;
import host.shop.UnifiedShop;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

@ParameterizedClass(name = "Jedis {0}")
@FieldSource("VERSIONS")
class JedisVersionsIT extends ClientSuite {
  static final List<String> VERSIONS =
      List.of("2.8.2", "2.9.3", "3.10.0", "4.4.8", "5.2.0", "6.2.0", "7.5.3", "8.0.2");

  @Parameter String version;

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void start() {
    Resolver.resolve(VERSIONS.stream().map(Libraries::jedis).toList());
    fleet = Fleet.of(2, Jvm.with(Libraries.jedis(version)).agent(RULE));
    shop = fleet.open(JedisShop.class, Shared.SINGLE.redis()).learn("find");
  }

  @Override
  Map<String, Service> variants() {
    int major = Integer.parseInt(version.substring(0, version.indexOf('.')));
    Set<Shared> deployments = EnumSet.of(Shared.PASSWORD, Shared.SENTINEL, Shared.CLUSTER);
    if (major >= 3) {
      deployments.addAll(List.of(Shared.USER, Shared.TLS));
    }
    Map<String, Service> variants = new LinkedHashMap<>();
    deployments.forEach(
        deployment ->
            variants.put(deployment.name(), fleet.open(JedisShop.class, deployment.redis())));
    variants.put("binary", fleet.open(JedisShop.class, Shared.SINGLE.redis(), "codec=bytes"));
    variants.put("unpooled", fleet.open(JedisShop.class, Shared.PASSWORD.redis(), "pool=0"));
    if (!version.startsWith("2.8.")) {
      variants.put("unpooled TLS", fleet.open(JedisShop.class, Shared.TLS.redis(), "pool=0"));
    }
    if (major >= 4) {
      String facade = major >= 7 ? "RedisClient" : "JedisPooled";
      variants.put(facade, fleet.open(UnifiedShop.class, Shared.USER.redis(), "facade=" + facade));
    }
    if (major >= 7) {
      variants.put(
          "RedisClusterClient",
          fleet.open(UnifiedShop.class, Shared.CLUSTER.redis(), "facade=RedisClusterClient"));
    }
    return variants;
  }
}
