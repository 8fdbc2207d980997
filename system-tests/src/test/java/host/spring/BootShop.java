package host.spring;

import host.Settings;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A Spring Boot application, with all its caching configured by properties. */
public class BootShop extends BooksFront {
  private final ConfigurableApplicationContext context;

  public BootShop(Settings settings) {
    context =
        new SpringApplicationBuilder(Application.class)
            .properties(
                "spring.data.redis.url=" + settings.uri(),
                "spring.cache.redis.time-to-live=1000s",
                "spring.main.banner-mode=off",
                "logging.level.root=off")
            .run();
  }

  @Override
  Books books() {
    return context.getBean(Books.class);
  }

  @Override
  public void close() {
    context.close();
  }

  @Configuration
  @EnableAutoConfiguration
  @EnableCaching
  static class Application {
    @Bean
    Books books() {
      return new Books.Stored();
    }
  }
}
