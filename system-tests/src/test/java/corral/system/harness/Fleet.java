package corral.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** JVMs that run the same application, as the instances of one service do. */
public record Fleet(List<Jvm> jvms) implements AutoCloseable {
  public static Fleet of(int size, Launch launch) {
    return new Fleet(launch.start(size));
  }

  public Service open(Class<?> host, Redis redis, String... settings) {
    return new Service(jvms.parallelStream().map(jvm -> jvm.open(host, redis, settings)).toList());
  }

  public int parked() {
    return jvms.stream().mapToInt(Jvm::parked).sum();
  }

  /** Fails the test if the agent wrote to standard output, or met a fault of its own. */
  @Override
  public void close() {
    jvms.forEach(Jvm::close);
    for (Jvm jvm : jvms) {
      assertThat(jvm.process().stdout()).as("standard output").isEmpty();
      assertThat(jvm.logLines("after a fault in")).isEmpty();
    }
  }
}
