package corral.system.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.JedisPooled;

/** Starts servers for a test that harms them. The other tests use {@link Shared}. */
public final class Deployments {
  public static final String PRIMARY = "shop";
  public static final String PASSWORD = "open-sesame";
  private static final int SLOTS = 16384;

  private Deployments() {}

  /** Takes lines of redis.conf. */
  public static Redis single(String... config) {
    RedisServer server = new RedisServer(config);
    return of("single", "redis://" + server.address(), 0, server);
  }

  /** A password, and database 3. */
  public static Redis password() {
    RedisServer server = new RedisServer("requirepass " + PASSWORD);
    return of("single", "redis://:" + PASSWORD + "@" + server.address() + "/3", 3, server);
  }

  /** A user with the given ACL rules, and database 5. */
  public static Redis user(String rules) {
    RedisServer server =
        new RedisServer("requirepass not-for-hosts", "user shop on >" + PASSWORD + " " + rules);
    return of("single", "redis://shop:" + PASSWORD + "@" + server.address() + "/5", 5, server);
  }

  /** Hosts are told only of the TLS port. */
  public static Redis tls() {
    Certificate certificate = Certificate.create();
    int port = Ports.free();
    RedisServer server =
        new RedisServer(
            "tls-port " + port,
            "tls-auth-clients no",
            "tls-cert-file \"" + certificate.pem() + "\"",
            "tls-key-file \"" + certificate.pem() + "\"");
    return new Redis(
        List.of(server),
        new JedisPooled(server.address(), server.login(0)),
        List.of(
            "topology=single",
            "uri=rediss://127.0.0.1:" + port,
            "trust=" + certificate.store(),
            "trustPassword=" + PASSWORD));
  }

  public static Redis replicated() {
    RedisServer primary = new RedisServer();
    return of("replicated", "redis://" + primary.address(), 0, primary, replicaOf(primary));
  }

  /** The test's own client stays with the first primary. */
  public static Redis sentinel() {
    RedisServer primary = new RedisServer();
    RedisServer replica = replicaOf(primary);
    RedisServer sentinel =
        new RedisServer("sentinel monitor " + PRIMARY + " 127.0.0.1 " + primary.port() + " 1");
    return of("sentinel", "redis://" + sentinel.address(), 0, primary, replica, sentinel);
  }

  public static Redis cluster() {
    List<RedisServer> nodes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      RedisServer node = new RedisServer("cluster-enabled yes");
      int[] slots = IntStream.range(SLOTS * i / 3, SLOTS * (i + 1) / 3).toArray();
      node.ask(jedis -> jedis.clusterAddSlots(slots));
      nodes.forEach(other -> node.ask(jedis -> jedis.clusterMeet("127.0.0.1", other.port())));
      nodes.add(node);
    }
    for (RedisServer node : nodes) {
      Await.until(
          "the cluster form",
          () -> node.ask(jedis -> jedis.clusterInfo()).contains("cluster_state:ok"));
    }
    RedisServer first = nodes.get(0);
    return new Redis(
        nodes,
        new JedisCluster(Set.of(first.address()), first.login(0)),
        List.of("topology=cluster", "uri=redis://" + first.address()));
  }

  private static RedisServer replicaOf(RedisServer primary) {
    RedisServer replica = new RedisServer("replicaof 127.0.0.1 " + primary.port());
    primary.ask(jedis -> jedis.set("replicated", "yes"));
    Await.until(
        "the replica follow",
        () ->
            primary.ask(jedis -> jedis.info("replication")).contains("state=online")
                && replica
                    .ask(jedis -> jedis.info("replication"))
                    .contains("master_link_status:up"));
    // A new replica is sent no writes until it has first acknowledged one.
    primary.ask(jedis -> jedis.del("replicated") + jedis.waitReplicas(1, Await.LIMIT.toMillis()));
    return replica;
  }

  private static Redis of(String topology, String uri, int database, RedisServer... servers) {
    return new Redis(
        List.of(servers),
        new JedisPooled(servers[0].address(), servers[0].login(database)),
        List.of("topology=" + topology, "uri=" + uri, "primary=" + PRIMARY));
  }
}
