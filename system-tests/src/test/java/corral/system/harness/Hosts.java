package corral.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import host.Db;
import host.Launcher;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles hosts from source, since the clients' versions are not binary compatible. */
final class Hosts {
  private static final Path SOURCES = Path.of("src", "test", "java").toAbsolutePath();
  private static final Map<Libraries, Path> OUTPUTS = new HashMap<>();

  private Hosts() {}

  /** The classes that every forked JVM has on its own class path. */
  static Path launcher() {
    return compileInto(output(Libraries.of("launcher")), List.of(), Launcher.class, Db.class);
  }

  static Path compile(Libraries libraries, Class<?>... hosts) {
    List<Path> classPath = new ArrayList<>(libraries.jars());
    classPath.add(launcher());
    return compileInto(output(libraries), classPath, hosts);
  }

  private static synchronized Path output(Libraries libraries) {
    return OUTPUTS.computeIfAbsent(libraries, unused -> Scratch.directory("classes"));
  }

  private static synchronized Path compileInto(
      Path output, List<Path> classPath, Class<?>... hosts) {
    List<String> sources =
        Stream.of(hosts)
            .map(host -> host.getNestHost().getName().replace('.', '/'))
            .filter(name -> !Files.exists(output.resolve(name + ".class")))
            .map(name -> SOURCES.resolve(name + ".java").toString())
            .toList();
    if (!sources.isEmpty()) {
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "-proc:none", "-nowarn", "-g", "-parameters", "-source", "17", "-target", "17"));
      arguments.addAll(
          List.of(
              "-encoding", "UTF-8", "-d", output.toString(), "-sourcepath", SOURCES.toString()));
      arguments.addAll(
          List.of(
              "-cp",
              Libraries.join(Stream.concat(Stream.of(output), classPath.stream()).toList())));
      arguments.addAll(sources);
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      int status =
          ToolProvider.getSystemJavaCompiler()
              .run(null, messages, messages, arguments.toArray(String[]::new));
      assertThat(status).as(() -> messages.toString(UTF_8)).isZero();
    }
    return output;
  }
}
