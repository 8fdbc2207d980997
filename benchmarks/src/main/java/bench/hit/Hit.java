package bench.hit;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What the two clients' benchmarks share. */
@State(Scope.Thread)
public abstract class Hit {
  static final String VALUE = "v".repeat(100);

  /** The system property that names the rule which must have counted the hits. */
  static final String COUNTING_RULE = "bench.rule";

  /** Not a constant, so that the compiler cannot fold the match. */
  String key = "shop:book:12345";

  /** An agent that hooked nothing, or gave up, would look fast. */
  @TearDown
  public void checkTheAgentSawTheHits() throws JMException {
    String rule = System.getProperty(COUNTING_RULE);
    if (rule == null) {
      return;
    }
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("corral:type=Rule,name=" + ObjectName.quote(rule));
    long hits = ((Number) beans.getAttribute(name, "Hits")).longValue();
    Object faults = beans.getAttribute(new ObjectName("corral:type=Agent"), "Faults");
    if (hits == 0 || ((Number) faults).longValue() > 0) {
      throw new IllegalStateException("the agent had " + hits + " hits and " + faults + " faults");
    }
  }
}
