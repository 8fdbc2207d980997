package host.loaders;

import host.Settings;
import java.util.List;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.session.SqlSessionManager;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

/** One mapper for all threads, as under Spring, over an H2 that asks the stand-in database. */
public class MyBatisShop {
  private final Books books;

  public MyBatisShop(Settings settings) {
    var source =
        new UnpooledDataSource("org.h2.Driver", "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1", "", "");
    var configuration =
        new Configuration(new Environment("shop", new JdbcTransactionFactory(), source));
    configuration.addMapper(Books.class);
    books =
        SqlSessionManager.newInstance(new SqlSessionFactoryBuilder().build(configuration))
            .getMapper(Books.class);
    books.install();
  }

  /** Spoils the result, which no other caller may notice. */
  public String find(String id) {
    Book book = books.select(id).remove(0);
    String title = book.title;
    book.title = "spoiled";
    return title;
  }

  /** A row. */
  public static class Book {
    String title;
  }

  /** The mapper. */
  public interface Books {
    @Update("CREATE ALIAS TITLE_OF FOR 'host.Db.load'")
    void install();

    @Select("SELECT TITLE_OF(#{id}) AS title")
    List<Book> select(String id);
  }
}
