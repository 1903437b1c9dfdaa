import java.util.Map;
import java.util.function.Consumer;

/** One embedded SQL engine. Each engine's class path holds its own {@code Embedded}. */
interface Engine {
  /** Replaces the current session with a new one. Tables stay; settings and variables go. */
  void startSession(Map<String, String> settings, Map<String, String> variables) throws Exception;

  /** Runs one statement and hands over its rows, with tabs between the fields. */
  void execute(String sql, Consumer<String> rows) throws Exception;

  /** Drops every database, table and function. */
  void dropEverything() throws Exception;

  /** Throws when the engine's parser refuses the statement. Needs no session. */
  void parse(String sql, Map<String, String> settings) throws Exception;
}
