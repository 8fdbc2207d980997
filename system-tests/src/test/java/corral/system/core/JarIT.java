package corral.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Fleet;
import corral.system.harness.Jvm;
import corral.system.harness.Launch;
import corral.system.harness.Libraries;
import host.shop.ClassProbe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the agent's jar adds to a host's class path. */
class JarIT {
  private static final int JAVA_8 = 52;

  @Test
  void jar_exposesOnlyTheBootAndBridgeClasses() throws IOException {
    try (JarFile jar = new JarFile(Launch.AGENT.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> !name.endsWith("/")))
          .contains("corral/boot/Boot.class")
          .allMatch(
              name ->
                  name.matches(
                      "META-INF/MANIFEST.MF|corral/(boot|bridge)/[^/]+\\.class|isolated/.*(?<!\\.class)"))
          .noneMatch(
              name ->
                  name.startsWith("isolated/redis/") || name.startsWith("isolated/io/lettuce/"));
    }
  }

  @Test
  void jar_isJava8Bytecode() throws IOException {
    Set<Integer> versions = new HashSet<>();
    try (JarFile jar = new JarFile(Launch.AGENT.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches(".*\\.class(data)?")
            && !entry.getName().contains("META-INF/versions/")) {
          versions.add((int) ByteBuffer.wrap(jar.getInputStream(entry).readNBytes(8)).getShort(6));
        }
      }
    }
    assertThat(Collections.max(versions)).isEqualTo(JAVA_8);
  }

  @Test
  void host_seesNoneOfTheAgentsLibraries() {
    try (Fleet fleet = Fleet.of(1, Jvm.with(Libraries.NONE).agent(HerdIT.RULE))) {
      App probe = fleet.open(ClassProbe.class, null).first();

      assertThat(
              Stream.of(
                      "corral.boot.Boot",
                      "corral.support.Log",
                      "org.slf4j.Logger",
                      "net.bytebuddy.jar.asm.ClassReader",
                      "com.fasterxml.jackson.databind.ObjectMapper",
                      "picocli.CommandLine",
                      "org.objenesis.Objenesis")
                  .filter(name -> probe.call("sees", name).equals("true")))
          .containsExactly("corral.boot.Boot");
    }
  }
}
