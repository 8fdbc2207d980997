package corral.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigFileTest {
  @TempDir Path folder;

  @Test
  void read_noFile_isRefused() {
    assertRefused(folder.resolve("absent"), "does not exist");
    assertRefused(folder, "is not a regular file");
  }

  @Test
  void read_oneMebibyte_isTheLimit() throws IOException {
    assertThat(ConfigFile.read(write("#".repeat(1 << 20))).problems()).isEmpty();
    assertRefused(write("#".repeat((1 << 20) + 1)), "1 MiB");
  }

  @Test
  void read_thousandRules_isTheLimit() throws IOException {
    String rules =
        IntStream.range(0, 1000)
            .mapToObj(i -> "rule.r" + i + ".keys = " + i + ":*\n")
            .collect(joining());

    assertThat(ConfigFile.read(write(rules)).config().rules()).hasSize(1000);
    assertRefused(write(rules + "rule.more.keys = more:*"), "1,000 rules");
  }

  @Test
  void read_utf16_isRefused() throws IOException {
    assertRefused(Files.writeString(folder.resolve("wide"), "mode = off", UTF_16), "UTF-16");
  }

  @Test
  void read_latin1_isAMistakeOnlyOutsideComments() throws IOException {
    String text = "# café\nrule.a.keys = a:*\nrule.b.keys = café:*";

    ConfigFile file = ConfigFile.read(Files.writeString(folder.resolve("old"), text, ISO_8859_1));

    assertThat(file.problems()).singleElement().asString().contains("line 3", "UTF-8");
    assertThat(Texts.names(file.config())).containsExactly("a");
  }

  @Test
  void read_theBookshopsSettings_areRight() {
    ConfigFile file = ConfigFile.read(Path.of("../agent.properties"));

    assertThat(file.problems()).isEmpty();
    assertThat(Texts.names(file.config())).containsExactly("books", "ratings");
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("agent.properties"), text);
  }

  private static void assertRefused(Path path, String cause) {
    ConfigFile file = ConfigFile.read(path);
    assertThat(file.problems()).singleElement().asString().contains(path.toString(), cause);
    assertThat(file.config()).isSameAs(Config.EMPTY);
  }
}
