package hivelint.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Concurrent sessions inside a running Hive. A script starts them through {@code reflect}. */
public final class Sessions {
  private Sessions() {}

  /** Each session runs the statement {@code each} times, with {@code ?} replaced by a number of its own. */
  public static String run(int sessions, int each, String statement) throws Exception {
    List<Callable<Integer>> work = new ArrayList<>();
    for (int session = 0; session < sessions; session++) {
      int number = session;
      work.add(() -> runSession(number, each, statement));
    }
    ExecutorService threads = Executors.newFixedThreadPool(sessions);
    int ran = 0;
    for (Future<Integer> result : threads.invokeAll(work)) {
      ran += result.get();
    }
    threads.shutdown();
    return ran + " ran";
  }

  /** Gives the log's writer, which wakes five times a second, ample time to meet what is queued. */
  public static void awaitWriter() throws InterruptedException {
    Thread.sleep(2_000);
  }

  private static int runSession(int session, int each, String statement) throws Exception {
    HiveConf conf = new HiveConf(SessionState.class);
    conf.set("hivelint.application", "session" + session);
    // The statements run no job, and a Tez session takes seconds to start.
    conf.set("hive.execution.engine", "mr");
    SessionState.start(conf);
    for (int count = 0; count < each; count++) {
      String sql = statement.replace("?", Integer.toString(session * each + count));
      Object driver = CommandProcessorFactory.get(sql.split(" "), conf);
      // By name, because the Driver's methods differ between versions.
      driver.getClass().getMethod("run", String.class).invoke(driver, sql);
      driver.getClass().getMethod("close").invoke(driver);
    }
    return each;
  }
}
