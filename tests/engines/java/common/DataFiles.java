import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The file directives of a script. */
final class DataFiles {
  private DataFiles() {}

  /** Appends text in which {@code \n}, {@code \r}, {@code \t}, {@code \\} and {@code \xHH} are escapes. */
  static void append(Path file, String text) throws IOException {
    byte[] escaped = text.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int at = 0; at < escaped.length; at++) {
      if (escaped[at] != '\\') {
        bytes.write(escaped[at]);
      } else if (escaped[++at] == 'x') {
        bytes.write(Integer.parseInt(new String(escaped, at + 1, 2, StandardCharsets.UTF_8), 16));
        at += 2;
      } else {
        bytes.write("\n\r\t\\".charAt("nrt\\".indexOf(escaped[at])));
      }
    }
    Files.createDirectories(file.getParent());
    try (OutputStream plain = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      bytes.writeTo(out);
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : filesUnder(from)) {
      Path target = to.resolve(from.relativize(file).toString());
      Files.createDirectories(target.getParent());
      Files.copy(file, target);
    }
  }

  /** A line for each file under a folder: its name and the start of its SHA-256. */
  static List<String> digests(Path folder) throws IOException, NoSuchAlgorithmException {
    List<String> lines = new ArrayList<>();
    for (Path file : Files.exists(folder) ? filesUnder(folder) : new ArrayList<Path>()) {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
      lines.add(folder.relativize(file) + " " + String.format("%064x", new BigInteger(1, digest)).substring(0, 16));
    }
    return lines;
  }

  private static List<Path> filesUnder(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
    }
  }
}
