package corral.system.faults;

import corral.system.harness.Redis;
import corral.system.harness.RedisServer;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Moves one slot of a new cluster to the next node, a step at a time. */
record Migration(List<RedisServer> nodes, RedisServer from, RedisServer to, int slot) {
  static Migration begin(Redis cluster, String key) {
    List<RedisServer> nodes = cluster.servers();
    int slot = JedisClusterCRC16.getSlot(key);
    int owner = slot * nodes.size() / 16384;
    RedisServer from = nodes.get(owner);
    RedisServer to = nodes.get((owner + 1) % nodes.size());
    to.ask(jedis -> jedis.clusterSetSlotImporting(slot, from.ask(Jedis::clusterMyId)));
    from.ask(jedis -> jedis.clusterSetSlotMigrating(slot, to.ask(Jedis::clusterMyId)));
    return new Migration(nodes, from, to, slot);
  }

  void moveKeys() {
    try (Jedis source = from.connect()) {
      for (String key : source.clusterGetKeysInSlot(slot, 10_000)) {
        source.migrate("127.0.0.1", to.port(), key, 0, 30_000);
      }
    }
  }

  void finish() {
    moveKeys();
    String owner = to.ask(Jedis::clusterMyId);
    to.ask(jedis -> jedis.clusterSetSlotNode(slot, owner));
    nodes.forEach(node -> node.ask(jedis -> jedis.clusterSetSlotNode(slot, owner)));
  }
}
