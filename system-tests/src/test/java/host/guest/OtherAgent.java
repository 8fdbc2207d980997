package host.guest;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;

import host.Settings;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;

/** A tracing agent, which weaves the very methods that Corral does and counts their calls. */
public class OtherAgent {
  public static final Map<String, Integer> CALLS = new ConcurrentHashMap<>();
  private static final String[] TYPES = {
    "host.shop.Shop",
    "redis.clients.jedis.Connection",
    "io.lettuce.core.RedisChannelHandler",
    "org.apache.commons.pool2.impl.GenericObjectPool"
  };
  private static Instrumentation instrumentation;

  public OtherAgent(Settings settings) {}

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
    var methods =
        namedOneOf("find", "load", "sendCommand", "readProtocolWithCheckingBroken", "dispatch")
            .or(named("borrowObject"));
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
        .with(AgentBuilder.Listener.StreamWriting.toSystemOut().withErrorsOnly())
        .type(namedOneOf(TYPES))
        .transform(
            (type, name, loader, module, domain) -> type.visit(Advice.to(Span.class).on(methods)))
        .installOn(given);
  }

  public void retransform() throws ClassNotFoundException, UnmodifiableClassException {
    for (String type : TYPES) {
      instrumentation.retransformClasses(Class.forName(type));
    }
  }

  public int calls(String method) {
    return CALLS.getOrDefault(method, 0);
  }

  public static void count(String method) {
    CALLS.merge(method, 1, Integer::sum);
  }

  /** Woven around each method. */
  public static final class Span {
    private Span() {}

    @Advice.OnMethodEnter
    public static String enter(@Advice.Origin("#m") String method) {
      return method;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    public static void exit(@Advice.Enter String method) {
      count(method);
    }
  }
}
