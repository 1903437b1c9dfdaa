import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive 2 and 3, which report a failure as a response code. */
abstract class ResponseCodeHive extends HiveEngine {
  private final Map<HiveConf, Context> contexts = new IdentityHashMap<>();

  @Override
  void command(CommandProcessor processor, String arguments) throws Exception {
    CommandProcessorResponse response = processor.run(arguments);
    if (response.getResponseCode() != 0) {
      throw new Exception(response.getErrorMessage());
    }
  }

  @Override
  void parse(String sql, HiveConf conf) throws Exception {
    if (!contexts.containsKey(conf)) {
      contexts.put(conf, new Context(conf));
    }
    new ParseDriver().parse(sql, contexts.get(conf));
  }

  @Override
  void redirect(SessionState state) {
    state.out = state.err = state.info = state.childOut = state.childErr = System.err;
  }
}
