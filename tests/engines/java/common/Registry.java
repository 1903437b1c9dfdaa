import java.util.Collection;
import java.util.List;

/**
 * An engine's built-in functions, asked directly. Each engine's class path holds its own {@code BuiltIns}.
 * An argument is a type, which stands for a column, or {@code type=value} for a constant.
 */
interface Registry {
  Collection<String> names();

  /** One of scalar, aggregate, window and table. */
  String role(String function) throws Exception;

  /** Whether the engine has the argument's type. */
  boolean has(String argument);

  /** The type of the call's result. Throws when the engine refuses the call. */
  String resultOf(String function, List<String> arguments) throws Exception;

  /** Whether a refusal says that the number of arguments is wrong. */
  boolean blamesCount(Throwable refusal);
}
