package corral.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a class's bytes without loading it. */
public final class ClassFiles {
  private static final int CHUNK = 8192;

  private ClassFiles() {}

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
