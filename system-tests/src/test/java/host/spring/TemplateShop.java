package host.spring;

import host.Settings;
import host.shop.Cache;
import host.shop.Shop;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.StringRedisSerializer;

/** A RedisTemplate. With codec=bytes it keeps Spring's default, and Java-serializes its keys. */
public class TemplateShop extends Shop {
  public TemplateShop(Settings settings) throws Exception {
    super(
        new Templated(
            template(Factories.open(settings), settings.get("codec", "").equals("bytes"))));
  }

  static RedisTemplate<String, String> template(
      RedisConnectionFactory factory, boolean serializedKeys) {
    RedisTemplate<String, String> template = new RedisTemplate<>();
    template.setConnectionFactory(factory);
    if (!serializedKeys) {
      template.setKeySerializer(new StringRedisSerializer());
    }
    template.afterPropertiesSet();
    return template;
  }

  private record Templated(RedisTemplate<String, String> template) implements Cache {
    @Override
    public String get(String key) {
      return template.opsForValue().get(key);
    }

    @Override
    public void put(String key, int seconds, String value) {
      template.opsForValue().set(key, value, seconds, TimeUnit.SECONDS);
    }

    @Override
    public void delete(String key) {
      template.delete(key);
    }

    @Override
    public void close() {
      Factories.close(template.getConnectionFactory());
    }
  }
}
