package corral.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import corral.bridge.Bridge;
import corral.config.Config;
import corral.config.ConfigFile;
import corral.config.ConfigWatcher;
import corral.config.Rule;
import corral.core.scope.Parking;
import corral.metrics.Exporters;
import corral.metrics.Status;
import corral.module.Adapter;
import corral.rule.ActiveRule;
import corral.rule.CacheNames;
import corral.support.Clock;
import corral.support.Log;
import corral.support.RealClock;
import corral.support.Threads;
import corral.support.TrafficListener;
import corral.weave.WeaveReport;
import corral.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Corral's life cycle in one JVM: attached to a file, reloaded, tapped and detached. */
public final class Agent {
  private static final long POLL_NANOS = MILLISECONDS.toNanos(500);

  /** Keeps the cost of starting JMX away from the host's first requests. */
  private static final int POLLS_BEFORE_JMX = 2;

  /** With no traffic, leaves the host time to set the JVM's properties for networking. */
  private static final int POLLS_BEFORE_PORT = 4;

  private static final long DRAIN_NANOS = SECONDS.toNanos(3);
  private static final long EXIT_NANOS = MILLISECONDS.toNanos(500);
  private static final int MAX_RULES_LOGGED = 20;

  @GuardedBy("Agent.class")
  private static @Nullable Agent instance;

  /** Reads files, weaves and exports, all of which block, and so has a thread apart from timers. */
  private final Clock chores = new RealClock("chores");

  private final WeaveReport findings = new WeaveReport();
  private final Core core;
  private final Weaver weaver;

  // Written under this object's monitor.
  private volatile @Nullable Path file;
  private volatile Config config = Config.EMPTY;
  private volatile List<String> problems = Collections.emptyList();

  @GuardedBy("this")
  private @Nullable ConfigWatcher watcher;

  @GuardedBy("this")
  private @Nullable Exporters exporters;

  @GuardedBy("this")
  private int polls;

  @GuardedBy("this")
  private int pollsSinceUsed;

  /** Whether the host is far enough into its start for JMX to be touched. */
  @GuardedBy("this")
  private boolean withJmx;

  @GuardedBy("this")
  private boolean warmedUp;

  @GuardedBy("this")
  private boolean tapped;

  private Agent(Instrumentation instrumentation) {
    core = new Core(new RealClock(Threads.TIMER), chores, this::learnLater, findings);
    weaver = new Weaver(instrumentation, Modules.ALL, Modules.unsupported(), findings, core);
    core.clients.implementations = weaver::include;
    core.clients.onUse = () -> chores.after(0, this::warmUp);
    Modules.install();
    Bridge.install(core, core.clients.hooks);
    Log.contain(
        "starting", () -> Runtime.getRuntime().addShutdownHook(Threads.daemon("exit", this::exit)));
  }

  public static void premain(String options, Instrumentation instrumentation) {
    if (options.trim().isEmpty()) {
      Log.warn(
          "nothing is protected: name the settings, as in -javaagent:corral-agent.jar=agent.properties");
    } else {
      of(instrumentation).start(Paths.get(options.trim()));
    }
  }

  /** This JVM's one agent, made on first use and detached until {@link #attach}. */
  static synchronized Agent of(Instrumentation instrumentation) {
    if (instance == null) {
      instance = new Agent(instrumentation);
    }
    return instance;
  }

  /** Starts protecting a running host by this file, or changes over to it. */
  synchronized void attach(Path path) {
    start(path);
    withJmx = true;
    export();
  }

  /** Frees all waiters, ends leases and threads, and restores the classes. */
  synchronized void detach() {
    boolean attached = file != null;
    file = null;
    watcher = null;
    config = Config.EMPTY;
    problems = Collections.emptyList();
    core.use(config);
    if (exporters != null) {
      exporters.close();
      exporters = null;
    }
    restore();
    if (attached) {
      Log.info("detached: nothing is protected");
    }
  }

  /** Shows the host's Redis traffic to the tap, attached or not, until it is set to null. */
  synchronized void tap(@Nullable TrafficListener tap) {
    tapped = tap != null;
    core.traffic.listen(tap);
    if (tapped) {
      weaver.weave(config.rules());
    } else if (file == null) {
      restore();
    }
  }

  Status status() {
    List<String> warnings = new ArrayList<>(problems);
    warnings.addAll(weaver.warnings());
    warnings.addAll(core.engine.sites.warnings());
    CacheNames caches = core.engine.rules.caches;
    warnings.addAll(caches.warnings(config));
    List<String> hooked = findings.hooked();
    hooked.addAll(caches.matched(config));
    Status status =
        new Status(
            modeName(),
            file,
            core.engine.rules.stats(),
            hooked,
            warnings,
            core.engine.sites.shortfalls());
    List<String> protecting =
        core.engine.rules.configured().stream()
            .filter(rule -> rule.protects)
            .map(ActiveRule::name)
            .collect(Collectors.toList());
    status.breakers.addAll(core.engine.flights.breaker.open(protecting));
    return status;
  }

  private synchronized void start(Path path) {
    Path absolute = path.toAbsolutePath();
    ConfigWatcher watching = new ConfigWatcher(absolute, this::edited);
    ConfigFile first = watching.current();
    file = absolute;
    watcher = watching;
    report(first.problems());
    use(first.config());
    pollLater(watching);
  }

  private synchronized void edited(ConfigFile edit) {
    report(edit.problems());
    if (edit.config() != config) {
      use(edit.config());
    }
  }

  @GuardedBy("this")
  private void use(Config settings) {
    config = settings;
    // Hooks first: until its site is hooked, a rule would take every read for one from outside it.
    weaver.weave(settings.rules());
    core.use(settings);
    warmUp();
    int count = settings.rules().size();
    Log.info(
        "mode " + modeName() + ", " + count + (count == 1 ? " rule" : " rules") + " from " + file);
    for (Rule rule : settings.rules().subList(0, Math.min(count, MAX_RULES_LOGGED))) {
      Log.info(rule.toString());
    }
    if (exporters != null) {
      export();
    }
  }

  private void report(List<String> found) {
    problems = found;
    for (String problem : found) {
      Log.warn(problem);
    }
  }

  private void pollLater(ConfigWatcher watching) {
    chores.after(POLL_NANOS, () -> poll(watching));
  }

  private synchronized void poll(ConfigWatcher watching) {
    if (watching != watcher) {
      return;
    }
    pollLater(watching);
    watching.poll();
    if (!withJmx && core.isUsed() && ++pollsSinceUsed >= POLLS_BEFORE_JMX) {
      withJmx = true;
      export();
    } else if (exporters == null && config.metricsPort() != 0 && ++polls >= POLLS_BEFORE_PORT) {
      export();
    }
  }

  /** Not before a client is used, since the host may have yet to set the JVM's properties. */
  private synchronized void warmUp() {
    if (!warmedUp && core.clients.isUsed() && core.engine.rules.protecting()) {
      warmedUp = true;
      boolean stale = core.engine.rules.servesStale();
      Runnable warmUp = () -> WarmUp.run(core.traffic.clock, chores, stale);
      Threads.daemon("warm-up", () -> Log.contain("the warm-up", warmUp)).start();
    }
  }

  @GuardedBy("this")
  private void export() {
    if (exporters == null) {
      exporters = new Exporters(this::status);
    }
    if (withJmx) {
      exporters.update(config.metricsAddress(), config.metricsPort());
    } else {
      exporters.updatePort(config.metricsAddress(), config.metricsPort());
    }
  }

  /** Other JVMs need not wait until a leader that is about to vanish is late. */
  private void exit() {
    Parking.await(core.engine.flights.endAll().handle((told, failure) -> true), EXIT_NANOS);
  }

  private void learnLater(String rule, StackTraceElement site) {
    chores.after(0, () -> learn(rule, site));
  }

  private synchronized void learn(String rule, StackTraceElement site) {
    if (file != null) {
      weaver.learn(rule, site);
    }
  }

  @GuardedBy("this")
  private void restore() {
    long began = System.nanoTime();
    while ((core.isEngaged() || !core.released.isDone())
        && System.nanoTime() - began < DRAIN_NANOS) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(10));
    }
    boolean engaged = core.isEngaged();
    if (engaged) {
      findings.warn(
          "a connection has yet to read a reply of Corral's, so the clients' hooks stay, idle, until the next detach");
    }
    weaver.restore(!engaged && !tapped);
    core.learner.forget();
    if (!engaged && !tapped) {
      core.clients.all().forEach(Adapter::unhooked);
    }
  }

  private String modeName() {
    return config.mode().name().toLowerCase(Locale.ROOT);
  }
}
