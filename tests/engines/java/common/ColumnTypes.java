import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Prints what DESCRIBE says of each expression in a list, or {@code refused}. An expression reads the table
 * {@code t}. A line that starts with SELECT is a whole query, whose last column is described.
 */
final class ColumnTypes {
  /** A view costs far more than a column, so expressions share one unless it is refused. */
  private static final int BATCH = 16;

  private ColumnTypes() {}

  static void describe(Engine engine, List<String> lines, PrintStream out) {
    List<String> batch = new ArrayList<>();
    for (String line : lines) {
      boolean isBreak = line.isEmpty() || line.startsWith("--");
      if (isBreak || line.startsWith("SELECT ") || batch.size() == BATCH) {
        describeBatch(engine, batch, out);
        batch.clear();
      }
      if (line.startsWith("SELECT ")) {
        List<String> types = typesOf(engine, line);
        out.println(line + "\t" + (types.isEmpty() ? "refused" : types.get(types.size() - 1)));
      } else if (!isBreak) {
        batch.add(line);
      }
    }
    describeBatch(engine, batch, out);
  }

  private static void describeBatch(Engine engine, List<String> batch, PrintStream out) {
    if (batch.isEmpty()) {
      return;
    }
    List<String> items = new ArrayList<>();
    batch.forEach(expression -> items.add(expression + " AS c" + items.size()));
    List<String> types = typesOf(engine, "SELECT " + String.join(", ", items) + " FROM t");
    if (types.size() == batch.size()) {
      for (int at = 0; at < batch.size(); at++) {
        out.println(batch.get(at) + "\t" + types.get(at));
      }
    } else if (batch.size() == 1) {
      out.println(batch.get(0) + "\trefused");
    } else {
      describeBatch(engine, batch.subList(0, batch.size() / 2), out);
      describeBatch(engine, batch.subList(batch.size() / 2, batch.size()), out);
    }
  }

  /** Empty if the query is refused. */
  private static List<String> typesOf(Engine engine, String query) {
    List<String> rows = new ArrayList<>();
    try {
      engine.execute("CREATE OR REPLACE VIEW described AS " + query, row -> { });
      engine.execute("DESCRIBE described", rows::add);
    } catch (Exception | AssertionError refusal) {
      refusal.printStackTrace();
    }
    return rows.stream().map(row -> row.split("\t")[1].trim()).collect(Collectors.toList());
  }
}
