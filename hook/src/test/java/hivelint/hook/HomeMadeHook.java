package hivelint.hook;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;

/** Logs as other people's hooks do, to give hivelint's readers real input. */
public final class HomeMadeHook implements ExecuteWithHookContext {
  private static final String HEADER = "query_id,query,query_type,start_ms,has_join,has_group_by,has_sort_by,"
      + "has_order_by,has_distribute_by,has_cluster_by,has_windowing,user,tables";

  @Override
  public void run(HookContext context) throws IOException {
    QueryPlan plan = context.getQueryPlan();
    QueryProperties has = plan.getQueryProperties();
    Stream<Object> flags = has == null
        ? Collections.nCopies(7, null).stream()
        : Stream.of(has.hasJoin(), has.hasGroupBy(), has.hasSortBy(), has.hasOrderBy(), has.hasDistributeBy(),
            has.hasClusterBy(), has.hasWindowing());
    Stream<Object> first =
        Stream.of(plan.getQueryId(), plan.getQueryStr(), plan.getOperationName(), plan.getQueryStartTime());
    Stream<Object> last = Stream.of(context.getUgi().getShortUserName(), context.getInputs());
    List<String> values =
        Stream.concat(Stream.concat(first, flags), last).map(String::valueOf).collect(Collectors.toList());

    String folder = context.getConf().get("homemade.dir");
    append(folder, "bare.csv", String.join(",", values));
    if (!Files.exists(Paths.get(folder, "quoted.csv"))) {
      append(folder, "quoted.csv", HEADER);
    }
    append(folder, "quoted.csv",
        values.stream().map(value -> '"' + value.replace("\"", "\"\"") + '"').collect(Collectors.joining(",")));
  }

  private static void append(String folder, String name, String line) throws IOException {
    Files.write(
        Paths.get(folder, name), Collections.singleton(line), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
