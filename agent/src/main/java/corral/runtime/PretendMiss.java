package corral.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.bridge.SiteHook;
import corral.command.Args;
import corral.command.Command;
import corral.command.Commands;
import corral.core.HeldRead;
import corral.core.scope.Gate;
import corral.module.redis.HostConnection;
import corral.module.redis.Replies;
import corral.module.redis.Traffic;
import corral.rule.ActiveRule;
import corral.spi.PoolHeadroom;
import corral.store.redis.Redis;
import corral.store.redis.Request;
import corral.store.redis.Script;
import corral.support.Bytes;
import java.util.Arrays;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One miss of the {@link WarmUp}. It plays the caller, its connection, its pool and Redis. */
final class PretendMiss implements HostConnection, PoolHeadroom, Args {
  private static final byte[] VALUE = Bytes.of("value");
  private static final byte[] OTHERS_LEASE = Bytes.of("O another 120000");
  private static final byte[] NOTHING = {};
  private static final Command GET = requireNonNull(Commands.named(Bytes.of("GET")));
  private static final Command SET = requireNonNull(Commands.named(Bytes.of("SET")));

  private final Core core;
  private final int site;
  private final byte[] key;

  /** Otherwise another JVM does, whose load ends once all callers have come. */
  private final boolean leads;

  private volatile boolean allHaveCome;

  PretendMiss(Core core, int site, String key, boolean leads) {
    this.core = core;
    this.site = site;
    this.key = Bytes.of(key);
    this.leads = leads;
  }

  void run() {
    SiteHook call = enter();
    read(null);
    if (leads) {
      requireNonNull(core.traffic.plan(SET, this, this, null)).after.forEach(this::send);
    }
    call.returned(VALUE);
  }

  private SiteHook enter() {
    SiteHook call = core.enterSite(site, this);
    call.argument(Bytes.latin(key));
    return call;
  }

  private void read(@Nullable Object reply) {
    ActiveRule rule = core.traffic.ruleOf(key);
    if (core.traffic.isPlainHit(rule, GET, Traffic.hashOf(GET, this), reply, null)) {
      return;
    }
    HeldRead held =
        core.traffic.answered(
            GET, this, reply, this, () -> completedFuture(VALUE), Replies.RAW, null);
    if (held != null) {
      held.block();
    }
  }

  @Override
  public void send(Request request) {
    if (request.words.get(0).equals("GET")) {
      request.reply.complete(allHaveCome ? null : OTHERS_LEASE);
    } else if (request.words.get(0).equals("PTTL")) {
      request.reply.complete(60_000L);
    } else if (Script.SWAP.hasSource(request.words.get(1))) {
      request.reply.complete(
          Arrays.asList(0L, OTHERS_LEASE, 120_000L, 0L, 1L, Bytes.of("-"), Bytes.of("k"), NOTHING));
    } else if (Script.FIND_COPY.hasSource(request.words.get(1))) {
      request.reply.complete(Arrays.asList(Bytes.of("-"), VALUE, Bytes.of("NOT_YET"), 0L));
    } else {
      request.reply.complete(leads ? 1L : 0L);
    }
  }

  /** A second caller comes to the gate while the first is parked, and reads once it is through. */
  @Override
  public boolean tend() {
    SiteHook call = enter();
    Gate.Pass pass = core.engine.gate.passFor(this);
    allHaveCome = true;
    if (pass != null) {
      pass.await();
      read(VALUE);
    }
    call.returned(VALUE);
    return true;
  }

  @Override
  public boolean enter(Future<?> flightEnd) {
    return true;
  }

  @Override
  public void leave(Future<?> flightEnd) {}

  @Override
  public PoolHeadroom room() {
    return this;
  }

  @Override
  public Redis background() {
    return this;
  }

  @Override
  public String server() {
    return "warm-up";
  }

  @Override
  public String knownServer() {
    return server();
  }

  @Override
  public int count() {
    return 2;
  }

  @Override
  public byte[] get(int index) {
    return key;
  }
}
