package host.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.StringCodec;
import java.util.function.Function;

/** Blocking calls on one shared connection. Settings: those of the source, and codec=bytes. */
public class LettuceShop extends Shop {
  public LettuceShop(Settings settings) {
    super(cache(settings));
  }

  public static Cache cache(Settings settings) {
    if (settings.get("codec", "").equals("bytes")) {
      return new Coded<>(
          LettuceSource.of(settings, new ByteArrayCodec()),
          text -> text.getBytes(UTF_8),
          bytes -> new String(bytes, UTF_8));
    }
    return new Coded<>(LettuceSource.of(settings, StringCodec.UTF8), text -> text, text -> text);
  }

  private record Coded<T>(
      LettuceSource<T, T> source, Function<String, T> encode, Function<T, String> decode)
      implements Cache {
    @Override
    public String get(String key) {
      T value = source.sync().get(encode.apply(key));
      return value == null ? null : decode.apply(value);
    }

    @Override
    public void put(String key, int seconds, String value) {
      source.sync().setex(encode.apply(key), seconds, encode.apply(value));
    }

    @Override
    @SuppressWarnings("unchecked") // Lettuce's generic varargs.
    public void delete(String key) {
      source.sync().del(encode.apply(key));
    }

    @Override
    public void close() {
      source.shutDown();
    }
  }
}
