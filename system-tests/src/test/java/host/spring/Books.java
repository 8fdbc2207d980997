package host.spring;

import host.Db;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;

/** A service whose caching is all in its annotations. */
public interface Books {
  @Cacheable("book")
  String find(String id);

  @Cacheable(value = "book", sync = true)
  String findSync(String id);

  @CacheEvict("book")
  void evict(String id);

  @CacheEvict(value = "book", allEntries = true)
  void clear();

  class Stored implements Books {
    @Override
    public String find(String id) {
      return Db.load(id);
    }

    @Override
    public String findSync(String id) {
      return Db.load(id);
    }

    @Override
    public void evict(String id) {}

    @Override
    public void clear() {}
  }
}
