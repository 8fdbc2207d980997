package host.guest;

import host.Settings;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Runs a shop in a class loader that, as under OSGi, sees only what it is meant to. */
public class Modular {
  private final Object shop;

  public Modular(Settings settings) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(new File(entry).toURI().toURL());
    }
    ClassLoader bundle = new Bundle(urls.toArray(URL[]::new));
    Thread.currentThread().setContextClassLoader(bundle);
    shop =
        bundle
            .loadClass("host.shop.JedisShop")
            .getConstructor(Settings.class)
            .newInstance(settings);
  }

  public Object find(String id) throws ReflectiveOperationException {
    return shop.getClass().getMethod("find", String.class).invoke(shop, id);
  }

  private static final class Bundle extends URLClassLoader {
    Bundle(URL[] urls) {
      super(urls, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return name.equals(Settings.class.getName()) ? Settings.class : super.findClass(name);
    }
  }
}
