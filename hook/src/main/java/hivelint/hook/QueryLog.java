package hivelint.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** A bounded queue and the one thread that empties it. A query's thread takes no lock here. */
final class QueryLog {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long EXIT_WAIT_MILLIS = 5_000;
  private static final long WARNING_GAP_MILLIS = 600_000;
  private static final long BATCH_CHARS = 1 << 20;

  private final Queue<Event> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong queuedChars = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final long capacityChars;
  private final Supplier<DailyFiles> configure;
  private final Thread writer = new Thread(this::writeUntilClosed, "hivelint-log-writer");
  private volatile Throwable lastFailure;
  private volatile boolean closed;
  private DailyFiles files;
  private long warnedAtMillis;

  QueryLog(long capacityChars, Supplier<DailyFiles> configure) {
    this.capacityChars = capacityChars;
    this.configure = configure;
  }

  void start() {
    writer.setDaemon(true);
    // The thread outlives the session that starts it, and must not hold that session's loader.
    writer.setContextClassLoader(QueryLog.class.getClassLoader());
    writer.start();
  }

  void offer(Event event) {
    long weight = event.weight();
    if (queuedChars.addAndGet(weight) > capacityChars) {
      queuedChars.addAndGet(-weight);
      dropped.incrementAndGet();
    } else {
      queue.add(event);
    }
  }

  void drop(long count, Throwable cause) {
    dropped.addAndGet(count);
    lastFailure = cause;
  }

  /** Writes what is left, but does not let a hung disk keep the process alive. */
  void close() {
    closed = true;
    LockSupport.unpark(writer);
    try {
      writer.join(EXIT_WAIT_MILLIS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }

  void warn(String message, Throwable cause) {
    LoggerFactory.getLogger(QueryLog.class).warn("hivelint hook: " + message, cause);
  }

  private void writeUntilClosed() {
    // Polling spares each query the system call that would wake this thread.
    while (!closed) {
      flush();
      if (!closed) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
    flush();
  }

  /** Writes all that is queued. Only the writer's thread calls it, or a test in its place. */
  void flush() {
    do {
      writeBatch();
    } while (!queue.isEmpty());
    long now = System.currentTimeMillis();
    Throwable failure = lastFailure;
    if (failure != null && now - warnedAtMillis > WARNING_GAP_MILLIS) {
      lastFailure = null;
      warnedAtMillis = now;
      warn("records are being dropped; queries are not affected", failure);
    }
  }

  private void writeBatch() {
    List<Event> batch = new ArrayList<>();
    long chars = 0;
    while (chars < BATCH_CHARS && !queue.isEmpty()) {
      Event event = queue.remove();
      chars += event.weight();
      batch.add(event);
    }
    queuedChars.addAndGet(-chars);
    int taken = batch.size();
    long lost = dropped.getAndSet(0);
    try {
      if (lost > 0) {
        batch.add(Event.dropped(lost));
      }
      if (!batch.isEmpty()) {
        files = files == null ? configure.get() : files;
        files.append(batch);
      }
    } catch (Throwable failure) {
      drop(taken + lost, failure);
    }
  }
}
