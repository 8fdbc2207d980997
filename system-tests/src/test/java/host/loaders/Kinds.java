package host.loaders;

import host.Db;
import host.Settings;
import java.lang.reflect.Proxy;

/** One loader of each kind that Java has. Every public method gives the row's title. */
public class Kinds {
  private final Heir heir = new Heir();
  private final Sibling sibling = new Sibling();
  private final Remote remote = proxy(Remote.class);
  private final WiderRemote widerRemote = proxy(WiderRemote.class);
  private final Mapper mapper = proxy(Mapper.class);
  private final Source<String> source = new Implementation();
  private final Lent borrower = new Borrower();
  private final Defaulted defaulted = new Defaulted() {};
  private final Mixed mixed = new Mixed();
  private volatile String stored;

  public Kinds(Settings settings) {}

  public String instance(String id) {
    return Db.load(id);
  }

  public static String statically(String id) {
    return Db.load(id);
  }

  public String privately(String id) {
    return secret(id);
  }

  public String namedOverload(String id) {
    return overloaded(Long.parseLong(id));
  }

  public String otherOverload(String id) {
    return overloaded(id);
  }

  public String inherited(String id) {
    return heir.load(id);
  }

  public String inheritedBySibling(String id) {
    return sibling.load(id);
  }

  public String primitive(String id) {
    return "title-" + number(Integer.parseInt(id));
  }

  public String noResult(String id) {
    store(id);
    return stored;
  }

  public String proxied(String id) {
    return remote.fetch(id);
  }

  public String proxiedSubInterface(String id) {
    return widerRemote.fetch(id);
  }

  public String proxiedSuperInterface(String id) {
    return mapper.select(id);
  }

  public String implemented(String id) {
    return source.read(id);
  }

  public String implementedBySuperclass(String id) {
    return borrower.lend(id);
  }

  public String defaultMethod(String id) {
    return defaulted.get(id);
  }

  public String inheritedDefaultMethod(String id) {
    return mixed.mixIn(id);
  }

  public String newReceiver(String id) {
    return new Heir().load(id);
  }

  private String secret(String id) {
    return Db.load(id);
  }

  String overloaded(long id) {
    return Db.load(String.valueOf(id));
  }

  String overloaded(String id) {
    return Db.load(id);
  }

  long number(int id) {
    return Long.parseLong(Db.load(String.valueOf(id)).substring("title-".length()));
  }

  void store(String id) {
    stored = Db.load(id);
  }

  private static <T> T proxy(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> Db.load((String) arguments[0])));
  }

  static class Ancestor {
    String load(String id) {
      return Db.load(id);
    }
  }

  static class Heir extends Ancestor {}

  static class Sibling extends Ancestor {}

  /** Public, so that its proxy is defined in a module of the JDK's making. */
  public interface Remote {
    String fetch(String id);
  }

  interface WiderRemote extends Remote {}

  interface BaseMapper<T> {
    T select(String id);
  }

  interface Mapper extends BaseMapper<String> {}

  interface Source<T> {
    T read(T id);
  }

  static class Implementation implements Source<String> {
    @Override
    public String read(String id) {
      return Db.load(id);
    }
  }

  interface Lent {
    String lend(String id);
  }

  static class Lender {
    public String lend(String id) {
      return Db.load(id);
    }
  }

  static class Borrower extends Lender implements Lent {}

  interface Defaulted {
    default String get(String id) {
      return Db.load(id);
    }
  }

  interface Mixin {
    default String mixIn(String id) {
      return Db.load(id);
    }
  }

  static class Mixed implements Mixin {}
}
