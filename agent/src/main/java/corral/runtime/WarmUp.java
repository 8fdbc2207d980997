package corral.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import corral.bridge.SiteHook;
import corral.command.Args;
import corral.command.Command;
import corral.command.Commands;
import corral.config.ConfigFile;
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
import corral.support.Clock;
import corral.support.HostMethod;
import corral.weave.WeaveReport;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs the path of a miss on a private copy of the core, with a pretend Redis. Stampedes are rare,
 * so that code would otherwise be loaded, interpreted and compiled in the midst of one, when the
 * host has no processor to spare.
 */
final class WarmUp implements HostConnection, PoolHeadroom, Args {
  /** Past the count of calls at which the JVM first compiles a method. */
  private static final int ROUNDS = 300;

  /** One round loads the classes while the client connects. More would slow its first request. */
  private static final long PAUSE_NANOS = MILLISECONDS.toNanos(600);

  private static final byte[] KEY = Bytes.of("warm-up");
  private static final byte[] EXPIRED_KEY = Bytes.of("expired");
  private static final byte[] NOTHING = {};
  private static final String RULES =
      "rule.s.keys = expired\nrule.s.site = WarmUp#find\nrule.s.stale-while-revalidate = 1m\n"
          + "rule.r.keys = *\nrule.r.site = WarmUp#find";
  private static final Command GET = requireNonNull(Commands.named(Bytes.of("GET")));
  private static final Command SET = requireNonNull(Commands.named(Bytes.of("SET")));

  private final Core core;
  private final int site;

  /** Whether claims are granted, or else held by another JVM whose load ends by the first poll. */
  private volatile boolean granting;

  private byte[] key = KEY;

  private WarmUp(Clock clock, Clock chores) {
    core = new Core(clock, chores, (rule, frame) -> {}, new WeaveReport());
    core.use(ConfigFile.of(RULES).config());
    HostMethod method = new HostMethod("WarmUp", "find", "(Ljava/lang/String;)V");
    site = core.addSite(method, new HashSet<>(Arrays.asList("r", "s")), Collections.emptySet());
  }

  static void run(Clock clock, Clock chores, boolean withExpiredValues) {
    WarmUp warmUp = new WarmUp(clock, chores);
    warmUp.round(withExpiredValues);
    try {
      NANOSECONDS.sleep(PAUSE_NANOS);
    } catch (InterruptedException stopped) {
      return;
    }
    Bytes.sha1(KEY); // Its first call loads the security providers.
    for (int done = 1; done < ROUNDS; done++) {
      warmUp.round(withExpiredValues);
    }
  }

  private void round(boolean withExpiredValues) {
    miss(true);
    miss(false);
    if (withExpiredValues) {
      readExpired();
    }
  }

  private void readExpired() {
    key = EXPIRED_KEY;
    miss(false);
    key = KEY;
  }

  private void miss(boolean asLeader) {
    granting = asLeader;

    SiteHook call = enter();
    read(null);
    if (asLeader) {
      requireNonNull(core.traffic.plan(SET, this, this, null)).after.forEach(this::send);
    }
    call.returned(KEY);
  }

  private SiteHook enter() {
    SiteHook call = core.enterSite(site, this);
    call.argument(Bytes.latin(KEY));
    return call;
  }

  private void read(@Nullable Object reply) {
    ActiveRule rule = core.traffic.ruleOf(key);
    if (core.traffic.isPlainHit(rule, GET, Traffic.hashOf(GET, this), reply, null)) {
      return;
    }
    HeldRead held =
        core.traffic.answered(
            GET, this, reply, this, () -> completedFuture(KEY), Replies.RAW, null);
    if (held != null) {
      held.block();
    }
  }

  @Override
  public void send(Request request) {
    if (request.words.get(0).equals("GET")) {
      request.reply.complete(null);
    } else if (request.words.get(0).equals("PTTL")) {
      request.reply.complete(60_000L);
    } else if (Script.SWAP.hasSource(request.words.get(1))) {
      byte[] lease = Bytes.of("O another 120000");
      request.reply.complete(
          Arrays.asList(0L, lease, 120_000L, 0L, 1L, Bytes.of("-"), Bytes.of("k"), NOTHING));
    } else if (Script.FIND_COPY.hasSource(request.words.get(1))) {
      request.reply.complete(Arrays.asList(Bytes.of("-"), KEY, Bytes.of("NOT_YET"), 0L));
    } else {
      request.reply.complete(granting ? 1L : 0L);
    }
  }

  /** A second caller comes to the gate while the first is parked, and reads once it is through. */
  @Override
  public boolean tend() {
    SiteHook call = enter();
    Gate.Pass pass = core.engine.gate.passFor(this);
    if (pass != null) {
      pass.await();
      read(KEY);
    }
    call.returned(KEY);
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
