package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.loaders.Kinds;
import host.loaders.MyBatisShop;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any method can be a loader. */
class MethodKindsIT {
  private static final Libraries MYBATIS =
      Libraries.of("org.mybatis:mybatis:3.5.19", "com.h2database:h2:2.3.232");

  static {
    // As in a real host, the class files are there before the JVM starts.
    MYBATIS.compile(Kinds.class, MyBatisShop.class);
  }

  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          1,
          Jvm.with(MYBATIS)
              .agent(
                  Rules.loaders(
                      "own",
                      Kinds.class,
                      "instance",
                      "statically",
                      "secret",
                      "overloaded(long)",
                      "number",
                      "store"),
                  "rule.heir.loader = host.loaders.Kinds.Heir#load",
                  "rule.remote.loader = host.loaders.Kinds.Remote#fetch",
                  "rule.mapper.loader = host.loaders.Kinds.Mapper#select",
                  "rule.source.loader = host.loaders.Kinds.Source#read",
                  // A limit: its interface, which the body's class lacks, cannot be named instead.
                  "rule.lent.loader = host.loaders.Kinds.Borrower#lend",
                  "rule.default.loader = host.loaders.Kinds.Defaulted#get",
                  "rule.mixed.loader = host.loaders.Kinds.Mixed#mixIn",
                  Rules.loaders("mybatis", MyBatisShop.Books.class, "select")));

  private final Service kinds = FLEET.open(Kinds.class, null);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "instance",
        "statically",
        "privately",
        "namedOverload",
        "inherited",
        "primitive",
        "noResult",
        "proxied",
        "proxiedSubInterface",
        "proxiedSuperInterface",
        "implemented",
        "implementedBySuperclass",
        "defaultMethod",
        "inheritedDefaultMethod"
      })
  void herd_namedMethod_loadsOnce(String method) {
    kinds.assertOneLoad(5, method);
  }

  @ParameterizedTest
  @ValueSource(strings = {"otherOverload", "inheritedBySibling", "newReceiver"})
  void herd_otherMethodOrReceiver_isLeftAlone(String method) {
    Row row = Database.row().hold();
    Herd herd = kinds.herd(5, method, row.id());
    row.awaitLoads(5);
    row.release();
    assertThat(herd.results()).containsOnly(row.value());
  }

  @Test
  void call_afterTheLoadHasEnded_loadsAgain() {
    Row row = Database.row();
    kinds.first().call("instance", row.id());
    assertThat(kinds.first().call("instance", row.set("newer").id())).isEqualTo("newer");
  }

  @Test
  void herd_myBatisMapper_queriesOnceAndGetsCopies() {
    FLEET.open(MyBatisShop.class, null).assertOneLoad(10, "find");
  }
}
