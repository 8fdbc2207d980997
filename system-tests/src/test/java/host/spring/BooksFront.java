package host.spring;

/** Calls {@link Books} through Spring's proxy. */
public abstract class BooksFront implements AutoCloseable {
  abstract Books books();

  public String find(String id) {
    return books().find(id);
  }

  public String findSync(String id) {
    return books().findSync(id);
  }

  public void evict(String id) {
    books().evict(id);
  }

  public void clear(String unusedId) {
    books().clear();
  }

  @Override
  public abstract void close();
}
