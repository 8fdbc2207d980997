package corral.system.harness;

import static corral.system.harness.Scratch.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import host.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A forked JVM, in which a test opens as many applications as it likes. */
public final class Jvm implements AutoCloseable {
  private final Libraries libraries;
  private final Path config;
  private final ServerSocket control =
      unchecked(() -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
  private final Child process;
  private final Map<String, Call> calls = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private final App launcher = new App(this, "jvm");
  private final CompletableFuture<Wire> wire = new CompletableFuture<>();

  Jvm(Libraries libraries, Path config, IntFunction<List<String>> command) {
    this.libraries = libraries;
    this.config = config;
    process = new Child(Scratch.directory("jvm"), command.apply(control.getLocalPort()));
    Scratch.daemon("replies", this::readReplies);
  }

  public static Launch with(Libraries libraries) {
    return new Launch(libraries);
  }

  void connect() {
    Await.until(() -> "the host start\n" + log(), () -> wire.isDone() || !process.isAlive());
    assertThat(wire).as(this::log).isCompleted();
  }

  /** Settings are name=value. The deployment may be null. */
  public App open(Class<?> host, Redis redis, String... settings) {
    libraries.compile(host);
    return open(host, null, redis, settings);
  }

  /** Opens it in a class loader of its own. Start such a JVM with {@link Libraries#NONE}. */
  public App openInChildLoader(Libraries own, Class<?> host, Redis redis, String... settings) {
    List<Path> classPath = new ArrayList<>(own.jars());
    classPath.add(own.compile(host));
    return open(host, Libraries.join(classPath), redis, settings);
  }

  private App open(Class<?> host, String classPath, Redis redis, String[] settings) {
    String name = "app" + numbers.incrementAndGet();
    List<String> words = new ArrayList<>(Arrays.asList(name, host.getName(), classPath));
    words.addAll(redis == null ? List.of() : redis.settings());
    words.addAll(List.of(settings));
    launcher.call("open", words.toArray(String[]::new));
    return new App(this, name);
  }

  /** How many of the hosts' threads are waiting inside Corral. */
  public int parked() {
    return Integer.parseInt(launcher.call("parked"));
  }

  /** How many are parked, or are waiting for a host's lock or a pool. */
  public int blocked() {
    return Integer.parseInt(launcher.call("blocked"));
  }

  public void awaitParked(int count) {
    awaitParked(count, List.of(this));
  }

  public static void awaitParked(int count, List<Jvm> jvms) {
    Await.until(
        () ->
            count
                + " callers parked, only "
                + jvms.stream().map(Jvm::parked).toList()
                + "\n"
                + jvms.get(0).log(),
        () -> jvms.stream().mapToInt(Jvm::parked).sum() >= count);
  }

  /** Standard error, where the agent logs. */
  public String log() {
    return process.stderr();
  }

  /** The agent's lines that hold all of these words, in any letter case. */
  public List<String> logLines(String... words) {
    return log()
        .lines()
        .filter(line -> line.contains("corral"))
        .filter(
            line ->
                Stream.of(words)
                    .allMatch(
                        word ->
                            line.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT))))
        .toList();
  }

  public void awaitLog(String... words) {
    Await.until(() -> List.of(words) + " in the log\n" + log(), () -> !logLines(words).isEmpty());
  }

  public Child process() {
    return process;
  }

  /** Its agent.properties, which the JVMs of one launch share. */
  public Path config() {
    return config;
  }

  /** Lets the host end by itself. */
  public void hangUp() throws IOException {
    wire.join().close();
  }

  /** Kills it. */
  @Override
  public void close() {
    process.close();
  }

  App launcher() {
    return launcher;
  }

  Call send(String app, String method, String... arguments) {
    Call call = new Call(this, String.valueOf(numbers.incrementAndGet()), method);
    calls.put(call.number(), call);
    try {
      wire.join()
          .send(
              Stream.concat(Stream.of(call.number(), app, method), Stream.of(arguments))
                  .toArray(String[]::new));
    } catch (IOException e) {
      call.lose(e);
    }
    return call;
  }

  private void readReplies() {
    try (control;
        Wire replies = new Wire(control.accept())) {
      wire.complete(replies);
      while (true) {
        String[] reply = replies.receive();
        calls.remove(reply[0]).complete(reply);
      }
    } catch (IOException ended) {
      calls.values().forEach(call -> call.lose(ended));
    }
  }
}
