package host.spring;

import host.Settings;
import java.util.Map;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.cache.annotation.AnnotationCacheOperationSource;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisOperations;

/** Wires what EnableCaching would, since Spring 4 cannot read this JDK's configuration classes. */
public class CacheableShop extends BooksFront {
  private final RedisConnectionFactory factory;
  private final Books books;

  public CacheableShop(Settings settings) throws Exception {
    factory = Factories.open(settings);
    RedisCacheManager manager = manager(factory);
    manager.afterPropertiesSet();
    CacheInterceptor interceptor = new CacheInterceptor();
    interceptor.setCacheManager(manager);
    interceptor.setCacheOperationSources(new AnnotationCacheOperationSource());
    interceptor.afterPropertiesSet();
    interceptor.afterSingletonsInstantiated();
    ProxyFactory proxy = new ProxyFactory(new Books.Stored());
    proxy.addAdvice(interceptor);
    books = (Books) proxy.getProxy();
  }

  private static RedisCacheManager manager(RedisConnectionFactory factory)
      throws ReflectiveOperationException {
    try {
      return (RedisCacheManager)
          RedisCacheManager.class
              .getMethod("create", RedisConnectionFactory.class)
              .invoke(null, factory);
    } catch (NoSuchMethodException beforeVersion2) {
      RedisCacheManager manager =
          RedisCacheManager.class
              .getConstructor(RedisOperations.class)
              .newInstance(TemplateShop.template(factory, false));
      new BeanWrapperImpl(manager)
          .setPropertyValues(Map.of("usePrefix", true, "defaultExpiration", 1000));
      return manager;
    }
  }

  @Override
  Books books() {
    return books;
  }

  @Override
  public void close() {
    Factories.close(factory);
  }
}
