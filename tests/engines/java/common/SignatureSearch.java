import com.google.gson.Gson;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the calls that one function accepts: first some of each length, then some with each type in each place. */
final class SignatureSearch {
  private static final int LONGEST_CALL = 10;
  private static final int MOST_SEEDS = 14;
  private static final String NULL = "void";
  private static final String STRUCT = "struct<a:int,b:string>";
  private static final List<String> PRIMITIVES = words("boolean tinyint smallint int bigint float double decimal(10,2)"
      + " decimal(7,4) string varchar(10) varchar(7) char(5) char(3) binary date timestamp timestamplocaltz"
      + " interval_year_month interval_day_time");
  private static final List<String> COMPLEX = words("array<string> array<varchar(10)> array<int> array<bigint>"
      + " array<double> array<date> array<" + STRUCT + "> array<array<int>> array<array<string>>"
      + " array<map<string,string>> array<uniontype<int,string>> map<string,string> map<int,int> map<string,bigint> "
      + STRUCT + " struct<c:double> uniontype<int,string>");
  /** Text that some function needs: a character set, a schema, a unit, a format. */
  private static final List<String> TEXTS = Arrays.asList("string=1", "string=0.5", "string=UTF-8", "string=a int",
      "string=int", "string=year", "string=day", "string=9", "string=hex", "string=asc", "string={}");
  private static final List<String> CONSTANTS = Stream.concat(TEXTS.stream(), Stream.concat(
      words("boolean=true tinyint=1 tinyint=2 smallint=1 smallint=2 int=0 int=1 int=2 int=16 bigint=1 bigint=2"
          + " float=0.5 float=0.05 float=2 double=0.05 double=0.5 double=2 decimal(2,1)=0.5 decimal(2,1)=2 decimal(3,2)=0.05 string=a varchar(10)=a"
          + " varchar(10)=1 char(5)=a char(5)=1 binary=a date=2020-01-01 timestamp=2020-01-01 array<double>=0.5"
          + " timestamplocaltz=2020-01-01 interval_year_month=1-0 array<string>=a array<string>=0.5 array<int>=1"
          + " map<string,string>=a").stream(),
      Stream.of("interval_day_time=1 00:00:00"))).collect(Collectors.toList());
  private static final List<String> COMMON = Stream.concat(
      words("string=a int=2 double=0.5 boolean=true string bigint binary date timestamp array<int> array<string>=a"
          + " array<" + STRUCT + "> map<string,string>=a " + STRUCT + " interval_year_month").stream(),
      Stream.of("interval_day_time=1 00:00:00")).collect(Collectors.toList());
  /** Operators whose operands constrain each other, so that every pair is tried. */
  private static final List<String> PAIRED = words("+ - * / % div & = < coalesce nvl nullif greatest least");

  private final Registry registry;
  private final String function;
  private final Map<List<String>, String> accepted = new LinkedHashMap<>();
  private final Set<List<String>> refused = new HashSet<>();
  /** Each place and argument that an accepted call has. */
  private final Set<String> covered = new HashSet<>();
  private final List<List<List<String>>> seeds = new ArrayList<>();
  /** Lengths at which the engine refused a call for some other reason than its length. */
  private final Set<Integer> plausible = new TreeSet<>();

  private SignatureSearch(Registry registry, String function) {
    this.registry = registry;
    this.function = function;
  }

  /** Prints a line of JSON for each function, or for those named. */
  static int run(Registry registry, List<String> only, PrintStream out) throws Exception {
    for (String function : new TreeSet<>(only.isEmpty() ? registry.names() : only)) {
      SignatureSearch search = new SignatureSearch(registry, function);
      search.explore();
      Map<String, Object> answer = new LinkedHashMap<>();
      answer.put("name", function);
      answer.put("role", registry.role(function));
      answer.put("paired", PAIRED.contains(function));
      answer.put("calls", search.accepted.keySet());
      answer.put("results", search.accepted.values());
      out.println(new Gson().toJson(answer));
    }
    return 0;
  }

  private void explore() {
    for (int length = 0; length <= LONGEST_CALL; length++) {
      findSeeds(length);
    }
    boolean endless = !seeds.get(LONGEST_CALL).isEmpty() || !seeds.get(LONGEST_CALL - 1).isEmpty();
    for (int length = 1; length <= (endless ? 5 : LONGEST_CALL); length++) {
      for (int place = 0; place < length && !seeds.get(length).isEmpty(); place++) {
        for (String argument : join(PRIMITIVES, COMPLEX, CONSTANTS)) {
          fit(seeds.get(length), place, argument);
        }
      }
    }
    if (PAIRED.contains(function)) {
      List<String> types = join(PRIMITIVES, COMPLEX);
      types.forEach(left -> types.forEach(right -> accepts(Arrays.asList(left, right))));
    }
    if (new HashSet<>(accepted.values()).size() > 1) {
      varyResults();
    }
  }

  private void findSeeds(int length) {
    seeds.add(new ArrayList<>());
    join(COMMON, Collections.singletonList(NULL)).forEach(argument -> sow(length, place -> argument));
    if (length == 0 || !plausible.contains(length) && seeds.get(length).isEmpty()) {
      return;
    }
    join(PRIMITIVES, COMPLEX, CONSTANTS).forEach(argument -> sow(length, place -> argument));
    for (List<String> shorter : seeds.get(length - 1)) {
      join(COMMON, TEXTS).forEach(last -> sow(length, place -> place < length - 1 ? shorter.get(place) : last));
    }
    boolean follows = length < 5 || !seeds.get(length - 1).isEmpty() || !seeds.get(length - 2).isEmpty();
    if (length == 1 || !follows && !accepted.isEmpty() || length > 4 && !seeds.get(length).isEmpty()) {
      return;
    }
    List<String> pool = length == 2 ? join(COMMON, TEXTS) : COMMON;
    for (String one : pool) {
      for (String other : pool) {
        sow(length, place -> place == 0 ? one : other);
        sow(length, place -> place < length - 1 ? one : other);
        sow(length, place -> place % 2 == 0 ? one : other);
      }
    }
    for (int odd = 0; length == 3 && seeds.get(length).isEmpty() && odd < 4; odd++) {
      String last = COMMON.get(odd);
      pool.forEach(one -> pool.forEach(other -> sow(length, Arrays.asList(one, other, last)::get)));
    }
  }

  /** Tries a call, and keeps it to start from if it is accepted and unlike those kept. */
  private void sow(int length, IntFunction<String> argument) {
    List<String> call = IntStream.range(0, length).mapToObj(argument).collect(Collectors.toList());
    List<List<String>> kept = seeds.get(length);
    if (accepts(call) && kept.size() < MOST_SEEDS && !call.contains(NULL) && (kept.isEmpty()
        || IntStream.range(0, length).anyMatch(at -> kept.stream().noneMatch(k -> k.get(at).equals(call.get(at)))))) {
      kept.add(call);
    }
  }

  /** Seeks a call with the argument in that place, if need be by changing the others to suit it. */
  private void fit(List<List<String>> starts, int place, String argument) {
    if (covered.contains(place + argument) || starts.stream().anyMatch(seed -> accepts(with(seed, place, argument)))
        || argument.contains("=")) {
      return;
    }
    List<String> kin = new ArrayList<>(Arrays.asList(argument, "array<" + argument + ">", NULL));
    kin.add("map<" + argument + "," + argument + ">");
    if (argument.startsWith("array<")) {
      kin.add(argument.substring("array<".length(), argument.length() - 1));
    }
    for (List<String> seed : starts.subList(0, Math.min(2, starts.size()))) {
      for (String relative : kin) {
        for (int other = 0; other < seed.size(); other++) {
          List<String> call = with(with(seed, other, relative), place, argument);
          if (accepts(call) || accepts(with(call, 0, place == 0 ? argument : relative))) {
            return;
          }
        }
      }
    }
  }

  /** Shows whether the result follows from the first argument alone. */
  private void varyResults() {
    for (List<List<String>> starts : seeds.subList(2, 5)) {
      for (List<String> seed : starts.subList(0, Math.min(2, starts.size()))) {
        for (String first : join(PRIMITIVES, COMPLEX)) {
          List<String> call = with(seed, 0, first);
          for (int place = 1; place < call.size() && accepts(call); place++) {
            for (String other : words("int=0 int=1 tinyint bigint double decimal(7,4) string varchar(7) " + first)) {
              accepts(with(call, place, other));
            }
          }
        }
      }
    }
  }

  private boolean accepts(List<String> call) {
    if (accepted.containsKey(call) || refused.contains(call) || !call.stream().allMatch(registry::has)) {
      return accepted.containsKey(call);
    }
    try {
      accepted.put(call, registry.resultOf(function, call));
      IntStream.range(0, call.size()).forEach(place -> covered.add(place + call.get(place)));
      return true;
    } catch (Exception | AssertionError | LinkageError refusal) {
      refused.add(call);
      if (!registry.blamesCount(refusal)) {
        plausible.add(call.size());
      }
      return false;
    }
  }

  private static List<String> with(List<String> call, int place, String argument) {
    List<String> changed = new ArrayList<>(call);
    changed.set(place, argument);
    return changed;
  }

  private static List<String> words(String text) {
    return Arrays.asList(text.split(" "));
  }

  @SafeVarargs
  private static List<String> join(List<String>... lists) {
    List<String> all = new ArrayList<>();
    for (List<String> list : lists) {
      all.addAll(list);
    }
    return all;
  }
}
