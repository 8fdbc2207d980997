package host.bench;

import java.util.List;

/** One caller's use of a client. */
interface Session extends AutoCloseable {
  /** Reads go through the client's own method for each; other commands as plain words. */
  Object run(String[] words);

  /** Opens a MULTI or a PIPELINE. */
  void begin(String kind);

  void queue(String[] words);

  /** The replies to what was queued. */
  List<Object> end();

  @Override
  void close();
}
