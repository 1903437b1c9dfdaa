import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;

/** Hive 2.3. */
final class Embedded extends ResponseCodeHive {
  @Override
  void createTransactionTables(HiveConf conf) throws Exception {
    TxnDbUtil.prepDb(conf);
  }

  @Override
  Results results(CommandProcessor processor) {
    return processor instanceof Driver ? new Results(((Driver) processor)::getResults, ((Driver) processor)::close) : null;
  }
}
