package hivelint.hook;

import java.nio.file.Paths;
import java.time.Clock;
import java.util.Locale;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;

/** Logs each query. Add it to Hive's pre, post and failure hooks. */
public final class QueryLogHook implements ExecuteWithHookContext {
  private static final long QUEUE_CAPACITY_CHARS = 16L << 20;

  // Hive makes a new hook object for every query, so the log belongs to the class.
  private static final QueryLog LOG = new QueryLog(QUEUE_CAPACITY_CHARS, QueryLogHook::configuredFiles);

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(LOG::close, "hivelint-log-flush"));
      LOG.start();
    } catch (Throwable failure) {
      // An error here would make the class unloadable, and so fail every query.
      LOG.warn("cannot start the log's writer", failure);
    }
  }

  @Override
  public void run(HookContext context) {
    try {
      LOG.offer(Capture.of(context));
    } catch (Throwable failure) {
      // Hive fails the query if anything escapes a hook.
      LOG.drop(1, failure);
    }
  }

  /** Reads the server's settings, not a session's: a user's SET must not move everybody's log. */
  private static DailyFiles configuredFiles() {
    HiveConf site = new HiveConf();
    String fallback = Paths.get(
        System.getProperty("java.io.tmpdir"), System.getProperty("user.name"), "hivelint").toString();
    String folder = setting(site, "hivelint.log.dir", fallback);
    String format = setting(site, "hivelint.log.format", "jsonl");
    return new DailyFiles(
        Paths.get(folder), Format.valueOf(format.toUpperCase(Locale.ROOT)), Clock.systemUTC());
  }

  private static String setting(HiveConf site, String name, String fallback) {
    return System.getProperty(name, site.get(name, fallback)).trim();
  }
}
