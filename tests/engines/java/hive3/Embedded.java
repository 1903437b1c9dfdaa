import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;

/** Hive 3.1. */
final class Embedded extends ResponseCodeHive {
  @Override
  void createTransactionTables(HiveConf conf) throws Exception {
    TxnDbUtil.prepDb(conf);
  }

  @Override
  Results results(CommandProcessor processor) {
    return processor instanceof IDriver ? new Results(((IDriver) processor)::getResults, ((IDriver) processor)::close) : null;
  }
}
