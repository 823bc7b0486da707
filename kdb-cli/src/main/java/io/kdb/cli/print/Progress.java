package io.kdb.cli.print;

import java.time.Duration;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** A line on a terminal that shows how much of a file has been read. A short load shows none, and nor does a pipe. */
public final class Progress implements LongConsumer, AutoCloseable {
    private static final long FIRST_AFTER_NANOS = Duration.ofMillis(500).toNanos();
    private static final long PERIOD_NANOS = Duration.ofMillis(200).toNanos();
    private static final String ERASE_LINE = "\r\033[K";
    private static final int BAR_WIDTH = 20;
    private static final int LONGEST_NAME = 30;
    private static final double MEBIBYTE = 1 << 20;

    private final Streams streams;
    private final String name;
    private final long totalBytes;
    private final LongSupplier clock;
    private long dueNanos;
    private boolean shown;

    /** The total is 0 if it is not known. */
    public Progress(Streams streams, String name, long totalBytes) {
        this(streams, name, totalBytes, System::nanoTime);
    }

    Progress(Streams streams, String name, long totalBytes, LongSupplier clock) {
        this.streams = streams;
        // A line that wraps could not be erased.
        this.name = name.length() > LONGEST_NAME ? "..." + name.substring(name.length() - LONGEST_NAME) : name;
        this.totalBytes = totalBytes;
        this.clock = clock;
        dueNanos = clock.getAsLong() + FIRST_AFTER_NANOS;
    }

    @Override
    public synchronized void accept(long bytes) {
        if (streams.terminal() && clock.getAsLong() - dueNanos >= 0) {
            dueNanos = clock.getAsLong() + PERIOD_NANOS;
            shown = true;
            print(name + "  " + bar(bytes) + String.format(Locale.ROOT, "%,.0f MiB", bytes / MEBIBYTE));
        }
    }

    @Override
    public synchronized void close() {
        if (shown) {
            print("");
        }
    }

    private String bar(long bytes) {
        if (totalBytes == 0) {
            return "";
        }
        int percent = (int) Math.min(100, 100 * bytes / totalBytes);
        int filled = percent * BAR_WIDTH / 100;
        return "[" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + percent + "%  ";
    }

    private void print(String line) {
        streams.err().print(ERASE_LINE + line);
        streams.err().flush();
    }
}
