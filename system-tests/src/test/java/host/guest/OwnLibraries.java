package host.guest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import host.Settings;
import host.shop.JedisShop;
import java.util.Map;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;
import org.slf4j.LoggerFactory;

/** A shop that uses its own copies of the libraries that the agent uses too. */
public class OwnLibraries extends JedisShop {
  public OwnLibraries(Settings settings) {
    super(settings);
  }

  /** Logs, as JSON, what a generated class says. */
  public void useThem() throws ReflectiveOperationException, JsonProcessingException {
    Object generated =
        new ByteBuddy()
            .subclass(Object.class)
            .method(ElementMatchers.isToString())
            .intercept(FixedValue.value("hello"))
            .make()
            .load(OwnLibraries.class.getClassLoader())
            .getLoaded()
            .getConstructor()
            .newInstance();
    LoggerFactory.getLogger("shop")
        .warn(new ObjectMapper().writeValueAsString(Map.of("says", generated.toString())));
  }

  /** How many class path entries have this resource. */
  public long copies(String resource) {
    return ClassLoader.getSystemClassLoader().resources(resource).count();
  }
}
