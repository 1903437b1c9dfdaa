package hivelint.hook;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** Appends events to one file a day. Each process has files of its own, so records never mix. */
final class DailyFiles {
  private final Path folder;
  private final Format format;
  private final Clock clock;
  private Path file;
  private LocalDate day;

  DailyFiles(Path folder, Format format, Clock clock) {
    this.folder = folder;
    this.format = format;
    this.clock = clock;
  }

  void append(List<Event> events) throws IOException {
    LocalDate today = LocalDate.now(clock);
    if (!today.equals(day) || !Files.exists(file)) {
      file = create(today);
      day = today;
    }
    long size = Files.size(file);
    StringBuilder text = new StringBuilder(size == 0 ? format.header() : "");
    for (Event event : events) {
      text.append(format.record(event));
    }
    try {
      Files.write(file, text.toString().getBytes(StandardCharsets.UTF_8), StandardOpenOption.APPEND);
    } catch (IOException failure) {
      // Half a record, left by a full disk, would spoil the next one too.
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(size);
      }
      throw failure;
    }
  }

  private Path create(LocalDate today) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-x---")));
    }
    // The file starts as owner-only, under a name that nobody can have prepared.
    Path created = Files.createTempFile(
        folder, "queries-" + today + '-', '.' + format.name().toLowerCase(Locale.ROOT));
    return Files.setPosixFilePermissions(created, PosixFilePermissions.fromString("rw-r-----"));
  }
}
