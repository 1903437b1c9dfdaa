package hivelint.hook;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;

/** Stands in for the hook, and adds up the time that each query's thread spends in it. */
public final class TimedHook implements ExecuteWithHookContext {
  private static final Map<String, Long> NANOS_BY_QUERY = new ConcurrentHashMap<>();

  @Override
  public void run(HookContext context) {
    long start = System.nanoTime();
    new QueryLogHook().run(context);
    long spent = System.nanoTime() - start;
    NANOS_BY_QUERY.merge(context.getQueryPlan().getQueryId(), spent, Long::sum);
  }

  /** Called from SQL: the count of queries since the last call, then their median, mean and 99th centile in ns. */
  public static String summary() {
    long[] nanos = NANOS_BY_QUERY.values().stream().mapToLong(Long::longValue).sorted().toArray();
    NANOS_BY_QUERY.clear();
    int count = nanos.length;
    return count + " " + nanos[count / 2] + " " + LongStream.of(nanos).sum() / count + " " + nanos[count * 99 / 100];
  }
}
