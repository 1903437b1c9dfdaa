package hivelint.hook;

import java.net.URI;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files that can be appended to, as on HDFS. Hive 3's proto hook needs that. */
public final class AppendableFileSystem extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("appendable:///");
  }
}
