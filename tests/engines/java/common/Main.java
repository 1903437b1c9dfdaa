import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * {@code Main parse}, {@code Main signatures FUNCTION...}, or {@code Main run SCRIPT OUTPUT...}, where the output
 * {@code -} is standard output.
 */
public final class Main {
  private static final String VARIABLE_PREFIX = "engine.var.";

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    PrintStream err = System.err;
    PrintStream log = new PrintStream(new FileOutputStream(System.getProperty("engine.log"), true), true, "UTF-8");
    System.setOut(log);
    System.setErr(log);
    int status = 2;
    try {
      Engine engine = new Embedded();
      if (arguments[0].equals("signatures")) {
        engine.startSession(new HashMap<>(), new HashMap<>());
        status = SignatureSearch.run(new BuiltIns(), Arrays.asList(arguments).subList(1, arguments.length), out);
      } else {
        status = arguments[0].equals("parse") ? parse(engine, out) : run(engine, arguments, out);
      }
    } catch (Exception | Error problem) {
      problem.printStackTrace(err);
    }
    System.exit(status);
  }

  private static int run(Engine engine, String[] arguments, PrintStream stdout) throws Exception {
    Map<String, String> variables = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(VARIABLE_PREFIX)) {
        variables.put(name.substring(VARIABLE_PREFIX.length()), System.getProperty(name));
      }
    }
    boolean failed = false;
    for (int at = 1; at < arguments.length; at += 2) {
      if (at > 1) {
        engine.dropEverything();
      }
      PrintStream out = arguments[at + 1].equals("-") ? stdout : new PrintStream(arguments[at + 1], "UTF-8");
      Path folder = Paths.get(System.getProperty("engine.root"), String.format("case%04d", at / 2));
      ScriptRun run = new ScriptRun(engine, out, folder, variables);
      run.run(Paths.get(arguments[at]));
      out.flush();
      failed |= run.failed();
    }
    return failed ? 1 : 0;
  }

  private static int parse(Engine engine, PrintStream out) throws Exception {
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JsonElement request = gson.fromJson(line, JsonElement.class);
      JsonObject answer = new JsonObject();
      Map<String, String> settings = new HashMap<>();
      if (request.isJsonObject()) {
        JsonObject fields = request.getAsJsonObject();
        if (fields.has("id")) {
          answer.add("id", fields.get("id"));
        }
        if (fields.has("conf")) {
          fields.getAsJsonObject("conf").entrySet().forEach(e -> settings.put(e.getKey(), e.getValue().getAsString()));
        }
        request = fields.get("sql");
      }
      String sql = request.getAsString();
      try {
        engine.parse(sql, settings);
        answer.addProperty("ok", true);
      } catch (Exception | AssertionError | StackOverflowError problem) {
        answer.addProperty("ok", false);
        answer.addProperty("message", ScriptRun.describe(problem));
      }
      out.println(answer);
    }
    return 0;
  }
}
