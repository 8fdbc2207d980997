package corral.command;

import static corral.command.Effect.ADD;
import static corral.command.Effect.CONDITIONAL;
import static corral.command.Effect.DELETE;
import static corral.command.Effect.EXPIRE;
import static corral.command.Effect.READ;
import static corral.command.Effect.READ_COLLECTION;
import static corral.command.Effect.SET;
import static corral.command.Effect.TRIM;
import static corral.command.Layout.FIELD;
import static corral.command.Layout.FIELDS;
import static corral.command.Layout.KEY;
import static corral.command.Layout.KEYS;
import static corral.command.Layout.TWO_KEYS;
import static corral.command.MissReply.EMPTY;
import static corral.command.MissReply.NIL;
import static corral.command.MissReply.NIL_EACH;
import static corral.command.MissReply.ZERO;

import corral.support.Bytes;
import org.jspecify.annotations.Nullable;

/** What each Redis command reads, fills, deletes or expires. Any other is left alone. */
public final class Commands {
  /** Open addressing by the name's hash, so that a look-up allocates nothing. */
  private static final @Nullable Command[] TABLE = new Command[1024];

  static {
    reads("GET", READ, KEY, NIL);
    add("GETEX", READ, KEY, NIL, Ttl.optionsFrom(1));
    reads("MGET", READ, KEYS, NIL_EACH);
    reads("EXISTS", READ, KEYS, ZERO);
    reads("HGET", READ, FIELD, NIL);
    reads("HMGET", READ, FIELDS, NIL_EACH);
    reads("HEXISTS", READ, FIELD, ZERO);
    reads("HLEN LLEN SCARD ZCARD", READ_COLLECTION, KEY, ZERO);
    reads("HGETALL HKEYS HVALS LRANGE SMEMBERS ZRANGE ZREVRANGE", READ_COLLECTION, KEY, EMPTY);
    reads("ZRANGEBYSCORE ZREVRANGEBYSCORE ZRANGEBYLEX ZREVRANGEBYLEX", READ_COLLECTION, KEY, EMPTY);

    add("SET", SET, KEY, null, Ttl.optionsFrom(2));
    add("SETEX", SET, KEY, null, Ttl.second(Ttl.Unit.EX));
    add("PSETEX", SET, KEY, null, Ttl.second(Ttl.Unit.PX));
    writes("GETSET", SET, KEY);
    writes("MSET", SET, Layout.KEY_VALUE_PAIRS);
    writes("HSET HMSET", SET, Layout.FIELD_VALUE_PAIRS);
    add("HSETEX", SET, Layout.LISTED_FIELD_VALUE_PAIRS, null, Ttl.optionsFrom(1));

    writes("SETNX INCR INCRBY INCRBYFLOAT DECR DECRBY APPEND SETRANGE", CONDITIONAL, KEY);
    writes("SETBIT BITFIELD PFADD ZINCRBY", CONDITIONAL, KEY);
    writes("MSETNX", CONDITIONAL, Layout.KEY_VALUE_PAIRS);
    writes("HSETNX HINCRBY HINCRBYFLOAT", CONDITIONAL, FIELD);

    writes("LPUSH RPUSH LPUSHX RPUSHX LINSERT LSET SADD ZADD GEOADD RESTORE PFMERGE", ADD, KEY);
    writes("SINTERSTORE SUNIONSTORE SDIFFSTORE GEOSEARCHSTORE", ADD, KEY);
    writes("ZINTERSTORE ZUNIONSTORE ZDIFFSTORE ZRANGESTORE", ADD, KEY);
    writes("RENAME RENAMENX SMOVE LMOVE BLMOVE RPOPLPUSH BRPOPLPUSH", ADD, TWO_KEYS);
    writes("COPY BITOP", ADD, Layout.SECOND_KEY);
    writes("SORT GEORADIUS GEORADIUSBYMEMBER", ADD, Layout.STORE_OPTION);
    writes("MSETEX", ADD, Layout.COUNTED_KEY_VALUE_PAIRS);

    writes("DEL UNLINK", DELETE, KEYS);
    writes("GETDEL DELEX MOVE", DELETE, KEY);
    writes("HDEL", DELETE, FIELDS);
    writes("HGETDEL", DELETE, Layout.LISTED_FIELDS);
    writes("LPOP RPOP LREM LTRIM SPOP SREM ZREM ZPOPMIN ZPOPMAX", TRIM, KEY);
    writes("ZREMRANGEBYRANK ZREMRANGEBYSCORE ZREMRANGEBYLEX", TRIM, KEY);
    writes("BLPOP BRPOP BZPOPMIN BZPOPMAX", TRIM, Layout.KEYS_THEN_TIMEOUT);
    writes("LMPOP ZMPOP", TRIM, Layout.COUNTED_KEYS);
    writes("BLMPOP BZMPOP", TRIM, Layout.COUNTED_KEYS_AFTER_ONE);

    expires("EXPIRE", Ttl.Unit.EX);
    expires("PEXPIRE", Ttl.Unit.PX);
    expires("EXPIREAT", Ttl.Unit.EXAT);
    expires("PEXPIREAT", Ttl.Unit.PXAT);

    writes("EVAL EVALSHA FCALL", Effect.SCRIPT, Layout.COUNTED_KEYS_AFTER_ONE);
    keyless("KEYS", Effect.KEYS);
    keyless("SCAN", Effect.SCAN);
    keyless("FLUSHDB FLUSHALL", Effect.FLUSH);
    keyless("MULTI", Effect.MULTI);
    keyless("EXEC", Effect.EXEC);
    keyless("DISCARD", Effect.DISCARD);
    keyless("WATCH", Effect.WATCH);
    keyless("UNWATCH", Effect.UNWATCH);
    keyless("SELECT", Effect.SELECT);
    keyless("AUTH HELLO", Effect.LOGIN);
    keyless("ASKING", Effect.ASKING);
    keyless("CLIENT", Effect.CLIENT);
    keyless("SUBSCRIBE PSUBSCRIBE SSUBSCRIBE MONITOR RESET", Effect.UNTRACKABLE);
  }

  private Commands() {}

  public static @Nullable Command named(byte[] name) {
    for (int slot = firstSlot(name); ; slot = nextSlot(slot)) {
      Command command = TABLE[slot];
      if (command == null || Bytes.isWord(name, command.name)) {
        return command;
      }
    }
  }

  private static void reads(String names, Effect effect, Layout layout, MissReply miss) {
    add(names, effect, layout, miss, null);
  }

  private static void writes(String names, Effect effect, Layout layout) {
    add(names, effect, layout, null, null);
  }

  private static void expires(String name, Ttl.Unit unit) {
    add(name, EXPIRE, KEY, null, Ttl.second(unit));
    add("H" + name, EXPIRE, Layout.LISTED_FIELDS, null, Ttl.second(unit));
  }

  private static void keyless(String names, Effect effect) {
    add(names, effect, Layout.NO_KEY, null, null);
  }

  private static void add(
      String names,
      Effect effect,
      Layout layout,
      @Nullable MissReply miss,
      Ttl.@Nullable Place ttl) {
    for (String name : names.split(" ", -1)) {
      int slot = firstSlot(Bytes.of(name));
      while (TABLE[slot] != null) {
        slot = nextSlot(slot);
      }
      TABLE[slot] = new Command(name, effect, layout, miss, ttl);
    }
  }

  private static int firstSlot(byte[] name) {
    int hash = 0;
    for (byte letter : name) {
      hash = hash * 31 + (letter & 0x1f); // The low five bits are the same in either case.
    }
    return hash & (TABLE.length - 1);
  }

  private static int nextSlot(int slot) {
    return (slot + 1) & (TABLE.length - 1);
  }
}
