import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.spark.sql.SparkSession;

/**
 * {@code SparkJob SCRIPT plain|described}. A plain application leaves no SQL in the event log.
 * A described one makes each statement its job description, as spark-sql and the Thrift Server do.
 */
public final class SparkJob {
  private SparkJob() {}

  public static void main(String[] arguments) throws Exception {
    SparkSession spark = SparkSession.builder().appName("nightly").enableHiveSupport().getOrCreate();
    for (String sql : new String(Files.readAllBytes(Paths.get(arguments[0])), "UTF-8").split(";\n")) {
      if (arguments[1].equals("described")) {
        spark.sparkContext().setJobDescription(sql);
      }
      try {
        spark.sql(sql).collectAsList();
      } catch (Exception failure) {
        System.out.println("failed: " + sql);
      }
    }
    spark.stop();
  }
}
