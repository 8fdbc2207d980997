package corral.system.harness;

import static corral.system.harness.Scratch.unchecked;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed JDK that can run the hosts. */
public record Jdk(int version, Path home) {
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");
  private static final int OLDEST = 17;

  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /**
   * One of each version, oldest first: this one, those in -Dcorral.jdks=A,B, and /usr/lib/jvm's.
   */
  public static List<Jdk> all() {
    List<File> homes = new ArrayList<>();
    Stream.of(System.getProperty("corral.jdks", "").split(",")).map(File::new).forEach(homes::add);
    Stream.ofNullable(new File("/usr/lib/jvm").listFiles()).flatMap(Stream::of).forEach(homes::add);
    Map<Integer, Jdk> found = new TreeMap<>(Map.of(current().version, current()));
    for (File home : homes) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release) && Files.isExecutable(home.toPath().resolve("bin/java"))) {
        Matcher version = VERSION.matcher(unchecked(() -> Files.readString(release)));
        if (version.find()) {
          found.computeIfAbsent(
              Integer.valueOf(version.group(1)), number -> new Jdk(number, home.toPath()));
        }
      }
    }
    return found.values().stream().filter(jdk -> jdk.version >= OLDEST).toList();
  }

  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + version;
  }
}
