package bookshop.demo;

import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;

/** What bin/demo runs once it has built the jars. It is no part of the shop. */
public final class Demo {
  private Demo() {}

  public static void main(String[] args) throws InterruptedException {
    int exitCode = 0;
    try {
      switch (args[0]) {
        case "shop" -> keepShopOpen(Integer.parseInt(args[1]));
        case "herd" -> sendHerds(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
        default -> exitCode = compare(args[1], args[2], args[3].equals("every-goal"));
      }
    } catch (NumberFormatException notANumber) {
      System.err.println("Give a whole number. " + notANumber.getMessage());
      exitCode = 2;
    } catch (IOException | RuntimeException failure) {
      // Ctrl-C reaches the servers too. Let it end this JVM before their exit passes for a fault.
      Thread.sleep(500);
      System.err.println("The demo stopped: " + failure.getMessage());
      exitCode = 2;
    }
    System.exit(exitCode);
  }

  private static int compare(String agentJar, String settings, boolean everyGoal)
      throws IOException, InterruptedException {
    Map<Figure, Long> before = measure("Without Corral", "unprotected", List.of());
    String agent = "-javaagent:" + agentJar + "=" + settings;
    Map<Figure, Long> after = measure("With " + agent, "protected", List.of(agent));

    System.out.printf(
        "%n%-62s %9s %9s%n", "Two shops, one Redis, a query of 200 ms", "without", "with");
    for (Figure figure : Figure.values()) {
      System.out.printf(
          "%-62s %9s %9s%n",
          figure.label, before.get(figure) + figure.unit, after.get(figure) + figure.unit);
    }
    int exitCode = 0;
    for (Figure figure : everyGoal ? List.of(Figure.values()) : List.of(Figure.COLD_QUERIES)) {
      if (!figure.meetsGoal(after.getOrDefault(figure, -1L))) {
        System.err.println(
            "Protection failed: " + figure.label + ". The logs are in " + Servers.LOGS);
        exitCode = 1;
      }
    }
    return exitCode;
  }

  private static Map<Figure, Long> measure(String title, String name, List<String> jvmOptions)
      throws IOException, InterruptedException {
    System.err.println(title);
    Traffic.progress("starting Redis and two shops");
    try (Servers servers = new Servers(name)) {
      List<Shop> shops =
          List.of(servers.startShop(0, jvmOptions), servers.startShop(0, jvmOptions));
      return new Traffic(servers, shops).run();
    }
  }

  private static void keepShopOpen(int port) throws IOException, InterruptedException {
    try (Servers servers = new Servers("by-hand")) {
      Shop shop = servers.startShop(port, List.of());
      Process process = servers.newest();
      System.out.printf(
          "The bookshop has PID %d. Try http://127.0.0.1:%d/books/42%n",
          process.pid(), shop.port());
      System.out.printf("Its log is in %s. Ctrl-C stops it.%n", Servers.LOGS);
      throw new IOException("the bookshop exited with code " + process.waitFor());
    }
  }

  private static void sendHerds(int times, int port) throws IOException, InterruptedException {
    Shop shop = new Shop(port);
    try {
      for (int i = 0; i < times; i++) {
        // From the clock, so that a book comes round again only long after it has expired.
        long id = 1000 + System.currentTimeMillis() / Traffic.QUERY_MILLIS % 8000;
        shop.takeStats();
        long slowest = Herd.run(List.of(shop), caller -> id, 200);
        int queries = shop.takeStats().queries();
        System.out.printf(
            "book %d: %d callers, %d %s, slowest %d ms%n",
            id, Herd.SIZE, queries, queries == 1 ? "query" : "queries", slowest);
        // Later readers, whose hits are what tells a cache from other keys.
        Herd.run(List.of(shop), caller -> id, 200);
        Thread.sleep(i + 1 < times ? 500 : 0);
      }
    } catch (ConnectException closed) {
      throw new IOException(
          "no bookshop is on port " + port + "; start one with bin/demo shop", closed);
    }
  }
}
