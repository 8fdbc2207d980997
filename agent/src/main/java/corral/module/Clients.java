package corral.module;

import corral.bridge.Hook;
import corral.core.scope.Publishers;
import corral.core.scope.SiteScope;
import corral.module.redis.Traffic;
import corral.spi.Module;
import corral.spi.Pointcut;
import corral.support.ClassFiles;
import corral.support.Clock;
import corral.support.HostMethod;
import corral.support.WeakTable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds, and makes on first use, the adapter and the hooks for each copy of a library. Only the
 * host's classes hold them, so that both are collected together.
 */
public final class Clients implements Publishers {
  /** One copy of a library. */
  private static final class Copy {
    final Adapter adapter;

    /** By pointcut number; all null where the copy is left alone. */
    final @Nullable Hook[] hooks;

    Copy(Adapter adapter, Module module) {
      this.adapter = adapter;
      List<Pointcut> pointcuts = module.pointcuts();
      hooks = new Hook[pointcuts.size()];
      for (int i = 0; i < hooks.length; i++) {
        hooks[i] = adapter.hook(pointcuts.get(i).hook);
      }
    }
  }

  public final Traffic traffic;

  /** How many waiters hold a pooled connection. */
  public final AtomicInteger parked = new AtomicInteger();

  /** For what blocks, and is no caller's to wait for. */
  public final Clock chores;

  /** For the bridge: by the class that was woven, which may extend another module's. */
  public final ClassValue<@Nullable Hook[]> hooks =
      new ClassValue<@Nullable Hook[]>() {
        @Override
        protected @Nullable Hook[] computeValue(Class<?> woven) {
          return copy(moduleThatNames(woven), woven).hooks;
        }
      };

  /** Hooks an implementation of a module's interface, and tells whether it could. It blocks. */
  public volatile BiPredicate<Class<?>, Module> implementations = (type, module) -> false;

  /** Run when a copy of a library is first used, on the host's thread. */
  public volatile Runnable onUse = () -> {};

  private final List<Module> modules;
  private final Predicate<Class<?>> leftAlone;
  private final Consumer<String> warn;
  private final WeakTable<Boolean> made = new WeakTable<>();
  private volatile boolean used;

  private final ClassValue<Copy> byAnchor =
      new ClassValue<Copy>() {
        @Override
        protected Copy computeValue(Class<?> anchor) {
          Module module = moduleThatNames(anchor);
          return leftAlone.test(anchor) ? new Copy(Adapter.NONE, module) : probe(module, anchor);
        }
      };

  private final ClassValue<Adapter> byClass =
      new ClassValue<Adapter>() {
        @Override
        protected Adapter computeValue(Class<?> type) {
          // The superclass decides: Jedis's pool is a pool, and not a Jedis.
          Adapter inherited =
              type.getSuperclass() == null ? Adapter.NONE : get(type.getSuperclass());
          if (inherited != Adapter.NONE) {
            return inherited;
          }
          for (Module module : modules) {
            if (type.getName().startsWith(module.packagePrefix())) {
              return copy(module, type).adapter;
            }
          }
          return Adapter.NONE;
        }
      };

  public Clients(
      List<Module> modules,
      Traffic traffic,
      Clock chores,
      Predicate<Class<?>> leftAlone,
      Consumer<String> warn) {
    this.modules = modules;
    this.leftAlone = leftAlone;
    this.traffic = traffic;
    this.chores = chores;
    this.warn = warn;
  }

  /** The adapter for the copy of a library that an object is of. */
  public Adapter of(Object target) {
    return byClass.get(target.getClass());
  }

  @Override
  public @Nullable Object scoped(Object result, SiteScope first) {
    Adapter adapter = of(result);
    return adapter instanceof Publishers ? ((Publishers) adapter).scoped(result, first) : null;
  }

  @Override
  public boolean isAsync(HostMethod method) {
    return modules.stream()
        .flatMap(module -> module.asyncTypes().stream())
        .anyMatch(type -> method.returns(type.replace('.', '/')));
  }

  /** Whether the host has made a call through any hooked library. */
  public boolean isUsed() {
    return used;
  }

  public List<Adapter> all() {
    List<Adapter> all = new ArrayList<>();
    made.forEach((adapter, unused) -> all.add((Adapter) adapter));
    return all;
  }

  private Module moduleThatNames(Class<?> type) {
    for (Module module : modules) {
      if (module.anchorClass().equals(type.getName())) {
        return module;
      }
      for (Pointcut pointcut : module.pointcuts()) {
        if (pointcut.className.equals(type.getName())) {
          return module;
        }
      }
    }
    // Only then by its interfaces, since one module's class may implement another's.
    return moduleOfInterfaces(type);
  }

  private Module moduleOfInterfaces(Class<?> type) {
    for (Class<?> above : ClassFiles.lineage(type)) {
      for (Module module : modules) {
        for (Pointcut pointcut : module.pointcuts()) {
          if (pointcut.isInImplementations() && pointcut.className.equals(above.getName())) {
            return module;
          }
        }
      }
    }
    throw new IllegalArgumentException(type.getName());
  }

  /** Has a class that an adapter has come across hooked, off the host's thread. */
  public CompletableFuture<Boolean> include(Class<?> implementation) {
    Module module = moduleOfInterfaces(implementation);
    return CompletableFuture.supplyAsync(
            () -> implementations.test(implementation, module), work -> chores.after(0, work))
        .exceptionally(failure -> false);
  }

  /** Loads the anchor if need be, so the transformer has judged it before it is asked about. */
  private Copy copy(Module module, Class<?> member) {
    try {
      return byAnchor.get(Class.forName(module.anchorClass(), false, member.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return new Copy(Adapter.NONE, module);
    }
  }

  private Copy probe(Module module, Class<?> anchor) {
    String name = module.adapterClass();
    try {
      Adapter adapter =
          new AdapterLoader(
                  name.substring(0, name.lastIndexOf('.')),
                  module.renamedPackages(),
                  anchor.getClassLoader())
              .loadClass(name)
              .asSubclass(Adapter.class)
              .getConstructor(Clients.class)
              .newInstance(this);
      Copy copy = new Copy(adapter, module);
      made.putIfAbsent(adapter, true);
      used = true;
      onUse.run();
      return copy;
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      warn.accept(
          module.name() + " is not a version that Corral knows, so it is left alone: " + cause);
      return new Copy(Adapter.NONE, module);
    }
  }
}
