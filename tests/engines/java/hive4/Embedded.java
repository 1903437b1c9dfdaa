import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive 4.1. */
final class Embedded extends HiveEngine {
  @Override
  void createTransactionTables(HiveConf conf) throws Exception {
    try (Connection derby = DriverManager.getConnection(conf.get("javax.jdo.option.ConnectionURL"));
        Statement statement = derby.createStatement()) {
      for (String sql : TransactionTables.statements()) {
        statement.execute(sql);
      }
    }
  }

  @Override
  void command(CommandProcessor processor, String arguments) throws Exception {
    try {
      processor.run(arguments);
    } catch (CommandProcessorException failure) {
      throw new Exception(failure.getMessage(), failure);
    }
  }

  @Override
  Results results(CommandProcessor processor) {
    return processor instanceof IDriver driver ? new Results(driver::getResults, driver::close) : null;
  }

  @Override
  void parse(String sql, HiveConf conf) throws Exception {
    new ParseDriver().parse(sql, conf);
  }

  @Override
  void redirect(SessionState state) {
    state.out = state.err = state.info = new SessionStream(System.err);
  }
}
