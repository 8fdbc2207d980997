package corral.support;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A hooked method of the host's. It is held by name, and so pins no class loader. */
public final class HostMethod {
  public final String className;
  public final String name;
  public final String descriptor;

  public HostMethod(String className, String name, String descriptor) {
    this.className = className;
    this.name = name;
    this.descriptor = descriptor;
  }

  /** Whether the declared return type is one of these, named with slashes. */
  public boolean returns(String... types) {
    for (String type : types) {
      if (descriptor.endsWith(")L" + type + ";")) {
        return true;
      }
    }
    return false;
  }

  public boolean returnsObject() {
    return descriptor.endsWith(";") || descriptor.contains(")[");
  }

  public boolean returnsStage() {
    return returns(
        "java/util/concurrent/CompletableFuture", "java/util/concurrent/CompletionStage");
  }

  /**
   * A call that any thread can make later, under this thread's context class loader.
   *
   * @param self the receiver, or the class of a static method
   */
  public Callable<@Nullable Object> later(Object self, @Nullable Object[] arguments) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return () -> {
      Method method =
          requireNonNull(find(self instanceof Class ? (Class<?>) self : self.getClass()));
      method.setAccessible(true);
      Thread thread = Thread.currentThread();
      ClassLoader own = thread.getContextClassLoader();
      thread.setContextClassLoader(context);
      try {
        return method.invoke(self, arguments);
      } finally {
        thread.setContextClassLoader(own);
      }
    };
  }

  private @Nullable Method find(@Nullable Class<?> type) {
    if (type == null) {
      return null;
    }
    if (type.getName().equals(className)) {
      for (Method method : type.getDeclaredMethods()) {
        MethodType shape =
            MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        if (method.getName().equals(name) && shape.toMethodDescriptorString().equals(descriptor)) {
          return method;
        }
      }
    }
    Method found = find(type.getSuperclass());
    for (Class<?> implemented : type.getInterfaces()) {
      found = found != null ? found : find(implemented);
    }
    return found;
  }

  /** Tells overloads apart, as {@link #toString} does not. */
  public String signature() {
    return this + descriptor;
  }

  @Override
  public String toString() {
    return className + "#" + name;
  }
}
