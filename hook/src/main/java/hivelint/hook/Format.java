package hivelint.hook;

import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** How events are spelled. The constant's name, in lower case, is the file extension. */
enum Format {
  JSONL {
    @Override
    String header() {
      return "";
    }

    @Override
    String record(Event event) {
      StringJoiner object = new StringJoiner(",", "{", "}\n");
      for (Map.Entry<String, Object> field : event.fields().entrySet()) {
        if (field.getValue() != null) {
          object.add(json(field.getKey()) + ':' + json(field.getValue()));
        }
      }
      return object.toString();
    }
  },

  CSV {
    @Override
    String header() {
      return String.join(",", new Event().fields().keySet()) + "\r\n";
    }

    @Override
    String record(Event event) {
      return event.fields().values().stream().map(Format::cell).collect(Collectors.joining(",", "", "\r\n"));
    }
  };

  abstract String header();

  abstract String record(Event event);

  private static String json(Object value) {
    if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(Format::json).collect(Collectors.joining(",", "[", "]"));
    }
    if (!(value instanceof String)) {
      return value.toString();
    }
    StringBuilder text = new StringBuilder("\"");
    for (char c : ((String) value).toCharArray()) {
      if (c == '"' || c == '\\') {
        text.append('\\').append(c);
      } else if (c == '\n') {
        text.append("\\n");
      } else if (c < ' ') {
        text.append(String.format("\\u%04x", (int) c));
      } else {
        text.append(c);
      }
    }
    return text.append('"').toString();
  }

  private static String cell(Object value) {
    if (value instanceof Collection) {
      return cell(((Collection<?>) value).stream().map(Object::toString).collect(Collectors.joining(", ")));
    }
    if (!(value instanceof String)) {
      return value == null ? "" : value.toString();
    }
    String text = (String) value;
    // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    // A real leading apostrophe gets one too, so that a reader can always remove the first.
    boolean guarded = !text.isEmpty() && "=+-@\t\r\n'".indexOf(text.charAt(0)) >= 0;
    return (guarded ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
  }
}
