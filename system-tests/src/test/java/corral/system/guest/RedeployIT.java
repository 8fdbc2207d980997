package corral.system.guest;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Launch;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Scratch;
import corral.system.harness.Shared;
import host.guest.BookServlet;
import host.guest.Container;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** A web application that has been replaced is collected, whatever Corral has done for it. */
class RedeployIT {
  private static final Libraries TOMCAT =
      Libraries.of("org.apache.tomcat.embed:tomcat-embed-core:11.0.29");
  private static final Libraries CLIENTS = Libraries.JEDIS.and(Libraries.LETTUCE);

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void undeploy_whileItsSuccessorIsBusy_classLoaderIsCollected(String client) throws IOException {
    Launch launch =
        Jvm.with(TOMCAT)
            .flags("-XX:SoftRefLRUPolicyMSPerMB=0", "-Dio.lettuce.core.jfr=false")
            .agent(
                "defaults.max-wait = 10m",
                "rule.learned.keys = book:*",
                "rule.named.keys = named:*",
                "rule.named.site = host.guest.BookServlet#find",
                "rule.named.loader = host.guest.BookServlet#load",
                "rule.named.negative-ttl = 10m",
                "rule.named.refresh = background",
                "rule.named.max-loads = 5");
    String application = webApplication().toString();
    try (Fleet fleet = Fleet.of(1, launch)) {
      App tomcat = fleet.open(Container.class, Shared.SINGLE.redis(), "client=" + client).first();
      tomcat.call("deploy", "/old", application);
      tomcat.call("deploy", "/new", application);

      // The old one starts Corral's threads, and the new one keeps them busy.
      Row first = Database.row().hold();
      Call opening = tomcat.start("get", "/old", "named", first.id());
      first.awaitLoad();
      Row held = Database.row().hold();
      Herd busy = tomcat.herd(2, "get", "/new", "named", held.id());
      tomcat.jvm().awaitParked(1);
      first.release();
      assertThat(opening.result()).isEqualTo(first.value());

      for (String prefix : List.of("book", "book", "named")) {
        stampede(tomcat, prefix, Database.row(), "title-");
        stampede(tomcat, prefix, Database.row().set(null), "null");
        stampede(tomcat, prefix, Database.row().failing(true), "failed");
      }
      tomcat.jvm().awaitLog("learned site");
      assertThat(tomcat.herd(5, "get", "/old", "peek", Database.row().id()).results())
          .containsOnly("null");

      tomcat.call("undeploy", "/old");
      Await.until(
          "the class loader collected", () -> tomcat.call("isCollected", "/old").equals("true"));
      held.release();
      assertThat(busy.results()).containsOnly(held.value());
      assertThat(held.loads()).isOne();
      assertThat(tomcat.jvm().log()).doesNotContain("at corral.");
    }
  }

  private static void stampede(App tomcat, String prefix, Row row, String answer) {
    Herd herd = tomcat.herd(5, "get", "/old", prefix, row.hold().id());
    tomcat.jvm().awaitParked(1 + 4);
    row.release();
    assertThat(herd.results()).allMatch(result -> result.startsWith(answer));
  }

  private static Path webApplication() throws IOException {
    Path root = Scratch.directory("webapp");
    Path lib = Files.createDirectories(root.resolve("WEB-INF/lib"));
    FileSystemUtils.copyRecursively(
        CLIENTS.and(TOMCAT).compile(BookServlet.class), root.resolve("WEB-INF/classes"));
    for (Path jar : CLIENTS.jars()) {
      Files.copy(jar, lib.resolve(jar.getFileName()));
    }
    return root;
  }
}
