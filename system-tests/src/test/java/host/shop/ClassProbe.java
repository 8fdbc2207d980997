package host.shop;

import host.Settings;

/** Tells what a host's own class loader can see. */
public class ClassProbe {
  public ClassProbe(Settings unused) {}

  public boolean sees(String className) {
    return ClassProbe.class.getClassLoader().getResource(className.replace('.', '/') + ".class")
        != null;
  }
}
