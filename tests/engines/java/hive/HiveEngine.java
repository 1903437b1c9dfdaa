import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;

/** What every version of Hive shares: statements go through its own command processors and Driver. */
abstract class HiveEngine implements Engine {
  interface Fetch {
    boolean into(List<String> rows) throws Exception;
  }

  static final class Results {
    final Fetch fetch;
    final Runnable close;

    Results(Fetch fetch, Runnable close) {
      this.fetch = fetch;
      this.close = close;
    }
  }

  private final Map<Map<String, String>, HiveConf> parserConfs = new HashMap<>();
  private SessionState session;

  /** Creates the metastore's transaction tables, which it does not create by itself. */
  abstract void createTransactionTables(HiveConf conf) throws Exception;

  /** Runs a statement or a command, and throws if it fails. */
  abstract void command(CommandProcessor processor, String arguments) throws Exception;

  /** The way to a Driver's rows, or null for the processor of a command such as SET or ADD JAR. */
  abstract Results results(CommandProcessor processor);

  abstract void parse(String sql, HiveConf conf) throws Exception;

  /** Points the session's output and error streams at the log. */
  abstract void redirect(SessionState state) throws Exception;

  @Override
  public void startSession(Map<String, String> settings, Map<String, String> variables) throws Exception {
    HiveConf conf = new HiveConf(SessionState.class);
    settings.forEach(conf::set);
    if (session == null) {
      createTransactionTables(conf);
    } else {
      session.close();
    }
    session = new SessionState(conf);
    redirect(session);
    session.setIsSilent(true);
    session.setHiveVariables(new HashMap<>(variables));
    SessionState.start(session);
  }

  @Override
  public void execute(String sql, Consumer<String> out) throws Exception {
    String[] words = sql.split("\\s+");
    CommandProcessor processor = CommandProcessorFactory.get(words, session.getConf());
    Results results = results(processor);
    if (results == null) {
      command(processor, sql.substring(words[0].length()).trim());
      return;
    }
    try {
      command(processor, sql);
      for (List<String> rows = new ArrayList<>(); results.fetch.into(rows); rows.clear()) {
        rows.forEach(out);
      }
    } finally {
      results.close.run();
    }
  }

  @Override
  public void dropEverything() throws Exception {
    Hive hive = Hive.get(session.getConf());
    for (String database : hive.getAllDatabases()) {
      for (String function : hive.getFunctions(database, "*")) {
        execute("DROP FUNCTION " + database + "." + function, row -> { });
      }
      // A materialized view keeps its tables from being dropped, so it goes first.
      for (boolean views : new boolean[] {true, false}) {
        for (String table : hive.getAllTables(database)) {
          if (!views || hive.getTable(database, table).isMaterializedView()) {
            hive.dropTable(database, table, true, true, true);
          }
        }
      }
      if (!database.equals("default")) {
        hive.dropDatabase(database, true, true, true);
      }
    }
  }

  @Override
  public void parse(String sql, Map<String, String> settings) throws Exception {
    parse(sql, parserConfs.computeIfAbsent(settings, HiveEngine::parserConf));
  }

  private static HiveConf parserConf(Map<String, String> settings) {
    HiveConf conf = new HiveConf();
    // With these set, a parser's Context needs no session.
    conf.set("_hive.hdfs.session.path", System.getProperty("engine.root"));
    conf.set("_hive.local.session.path", System.getProperty("engine.root"));
    settings.forEach(conf::set);
    return conf;
  }
}
