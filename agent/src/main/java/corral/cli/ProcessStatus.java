package corral.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Linux's {@code /proc/PID/status}. */
final class ProcessStatus {
  private static final int SIGQUIT_BIT = 2;

  private final Map<String, String[]> fields = new HashMap<>();

  ProcessStatus(Path process) throws IOException {
    for (String line : Files.readAllLines(process.resolve("status"), ISO_8859_1)) {
      String[] words = line.split("\\s+", -1);
      fields.put(words[0], words);
    }
  }

  String name() {
    return word("Name:", 1, "");
  }

  /** Differs from the PID that was asked for if that is a thread's id. */
  long processId() {
    return Long.parseLong(word("Tgid:", 1, "0"));
  }

  /** The PID that the process has in its own container. */
  String innermostId() {
    String[] ids = fields.get("NSpid:");
    return ids == null ? word("Tgid:", 1, "0") : ids[ids.length - 1];
  }

  int effectiveUser() {
    return Integer.parseUnsignedInt(word("Uid:", 2, "0"));
  }

  boolean isStopped() {
    return word("State:", 1, "").equalsIgnoreCase("T");
  }

  boolean hasEnded() {
    return word("State:", 1, "").equals("Z");
  }

  /** Some sandboxes do not say, and a JVM catches it unless told not to. */
  boolean catchesQuit() {
    return new BigInteger(word("SigCgt:", 1, "4"), 16).testBit(SIGQUIT_BIT);
  }

  private String word(String field, int index, String otherwise) {
    String[] words = fields.get(field);
    return words == null || index >= words.length ? otherwise : words[index];
  }
}
