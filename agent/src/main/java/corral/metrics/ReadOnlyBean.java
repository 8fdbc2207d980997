package corral.metrics;

import java.util.Map;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;

/** A bean whose attributes are a map's entries, so that a new counter needs no new getter. */
final class ReadOnlyBean implements DynamicMBean {
  private final Supplier<Map<String, Object>> attributes;

  ReadOnlyBean(Supplier<Map<String, Object>> attributes) {
    this.attributes = attributes;
  }

  @Override
  public Object getAttribute(String name) throws AttributeNotFoundException {
    Object value = attributes.get().get(name);
    if (value == null) {
      throw new AttributeNotFoundException(name);
    }
    return value;
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    Map<String, Object> now = attributes.get();
    AttributeList found = new AttributeList();
    for (String name : names) {
      if (now.containsKey(name)) {
        found.add(new Attribute(name, now.get(name)));
      }
    }
    return found;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    MBeanAttributeInfo[] infos =
        attributes.get().entrySet().stream()
            .map(each -> describe(each.getKey(), each.getValue()))
            .toArray(MBeanAttributeInfo[]::new);
    return new MBeanInfo(getClass().getName(), "Corral's counters", infos, null, null, null);
  }

  private static MBeanAttributeInfo describe(String name, Object value) {
    return new MBeanAttributeInfo(name, value.getClass().getName(), name, true, false, false);
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException(attribute.getName() + " is read-only");
  }

  @Override
  public AttributeList setAttributes(AttributeList unused) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String operation, Object[] arguments, String[] signature)
      throws ReflectionException {
    throw new ReflectionException(new NoSuchMethodException(operation));
  }
}
