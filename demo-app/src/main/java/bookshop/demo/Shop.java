package bookshop.demo;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** A running bookshop, as its callers see it. */
record Shop(int port) {
  private static final ObjectMapper JSON = new ObjectMapper();

  Call.Reply ask(String request, int status) throws IOException {
    try (Call call = new Call(port, request)) {
      call.send();
      return call.receive(status);
    }
  }

  /** What its database has done since this was last asked. */
  Stats takeStats() throws IOException {
    return JSON.readValue(ask("DELETE /stats", 200).body(), Stats.class);
  }

  record Stats(int queries, int mostAtOnce) {}
}
