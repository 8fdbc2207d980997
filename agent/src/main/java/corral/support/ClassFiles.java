package corral.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at the host's classes without loading any. */
public final class ClassFiles {
  private static final int CHUNK = 8192;

  private ClassFiles() {}

  /** The class, its superclasses and all their interfaces, but for the JDK's core. */
  public static Set<Class<?>> lineage(@Nullable Class<?> type) {
    Set<Class<?>> lineage = new LinkedHashSet<>();
    if (type != null && type.getClassLoader() != null) {
      lineage.add(type);
      lineage.addAll(lineage(type.getSuperclass()));
      for (Class<?> implemented : type.getInterfaces()) {
        lineage.addAll(lineage(implemented));
      }
    }
    return lineage;
  }

  /** Null where the loader has no such file, or cannot read it. */
  public static byte @Nullable [] read(ClassLoader loader, String internalName) {
    try (InputStream in = loader.getResourceAsStream(internalName + ".class")) {
      if (in == null) {
        return null;
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream(CHUNK);
      byte[] chunk = new byte[CHUNK];
      for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
        bytes.write(chunk, 0, length);
      }
      return bytes.toByteArray();
    } catch (IOException e) {
      return null;
    }
  }
}
