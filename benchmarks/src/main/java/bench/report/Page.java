package bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Markdown page in which each generated part stands between two comments that name it. */
public record Page(Path file) {
  public void replace(String part, String markdown) throws IOException {
    String opening = "<!-- bench:" + part + " -->";
    String page = Files.readString(file);
    int start = page.indexOf(opening);
    int end = page.indexOf("<!-- /bench:" + part + " -->", start);
    if (start < 0 || end < 0) {
      throw new IOException(file + " has no pair of comments for " + opening);
    }
    Files.writeString(
        file, page.substring(0, start) + opening + "\n\n" + markdown + "\n" + page.substring(end));
  }
}
