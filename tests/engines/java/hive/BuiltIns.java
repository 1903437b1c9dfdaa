import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.WindowFunctionInfo;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Hive's functions, initialised with object inspectors as its compiler does. None is evaluated. */
final class BuiltIns implements Registry {
  private final Map<String, Optional<ObjectInspector>> inspectors = new HashMap<>();
  private final Map<String, String> roles = new HashMap<>();

  BuiltIns() {
    SessionState.get().setupQueryCurrentTimestamp();
    // A site may allow these conversions, so their refusal proves nothing.
    SessionState.get().getConf().set("hive.strict.timestamp.conversion", "false");
  }

  @Override
  public Collection<String> names() {
    return FunctionRegistry.getFunctionNames();
  }

  @Override
  public String role(String function) throws Exception {
    if (!roles.containsKey(function)) {
      FunctionInfo info = FunctionRegistry.getFunctionInfo(function);
      WindowFunctionInfo window = FunctionRegistry.getWindowFunctionInfo(function);
      roles.put(function, window != null && window.isPivotResult() && !function.startsWith("percentile") ? "window"
          : info.isGenericUDAF() ? "aggregate" : info.isGenericUDF() ? "scalar" : "table");
    }
    return roles.get(function);
  }

  @Override
  public boolean has(String argument) {
    return inspectors.computeIfAbsent(argument, BuiltIns::inspector).isPresent();
  }

  private static Optional<ObjectInspector> inspector(String argument) {
    String[] parts = argument.replace("timestamplocaltz", "timestamp with local time zone").split("=");
    try {
      TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(parts[0]);
      ObjectInspector column = column(type);
      return Optional.of(
          parts.length == 1 ? column : ObjectInspectorUtils.getConstantObjectInspector(column, value(type, parts[1])))
          .filter(made -> made.getTypeName().contains("zone") == parts[0].contains("zone"));
    } catch (RuntimeException noSuchType) {
      return Optional.empty();
    }
  }

  private static ObjectInspector column(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  private static Object value(TypeInfo type, String text) {
    if (type instanceof ListTypeInfo) {
      return Collections.singletonList(value(((ListTypeInfo) type).getListElementTypeInfo(), text));
    }
    if (type instanceof MapTypeInfo) {
      Object entry = value(((MapTypeInfo) type).getMapKeyTypeInfo(), text);
      return Collections.singletonMap(entry, entry);
    }
    ObjectInspector string = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    return ObjectInspectorConverters.getConverter(string, column(type)).convert(text);
  }

  @Override
  public String resultOf(String function, List<String> arguments) throws Exception {
    ArrayList<ObjectInspector> given = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String argument : arguments) {
      given.add(inspectors.get(argument).get());
      names.add("c" + names.size());
    }
    // Lead and lag have a plain form too, which checks its arguments in the same way.
    switch (function.matches("lead|lag") ? "scalar" : role(function)) {
      case "scalar":
        return FunctionRegistry.getFunctionInfo(function).getGenericUDF()
            .initialize(given.toArray(new ObjectInspector[0])).getTypeName();
      case "table":
        return FunctionRegistry.getFunctionInfo(function).getGenericUDTF()
            .initialize(ObjectInspectorFactory.getStandardStructObjectInspector(names, given)).getTypeName();
      case "window":
        // The compiler passes a ranking function the keys of its window, and gets back a value for each row.
        if (FunctionRegistry.isRankingFunction(function) && given.isEmpty()) {
          given.add(PrimitiveObjectInspectorFactory.writableIntObjectInspector);
        }
        String rows = start(FunctionRegistry.getGenericUDAFEvaluator(function, given, false, false), given);
        return rows.substring("array<".length(), rows.length() - 1);
      default:
        try {
          return start(FunctionRegistry.getGenericUDAFEvaluator(function, given, false, false), given);
        } catch (HiveException withoutDistinct) {
          return start(FunctionRegistry.getGenericUDAFEvaluator(function, given, true, false), given);
        }
    }
  }

  private static String start(GenericUDAFEvaluator evaluator, List<ObjectInspector> given) throws HiveException {
    return evaluator.init(GenericUDAFEvaluator.Mode.COMPLETE, given.toArray(new ObjectInspector[0])).getTypeName();
  }

  @Override
  public boolean blamesCount(Throwable refusal) {
    return refusal instanceof UDFArgumentLengthException;
  }
}
