package io.kdb.sql.file.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file or a stream. They can be read many times, since what is read of a stream is copied to a temporary
 * file. It serves one import, which closes it.
 */
public final class Source implements Closeable {
    private final String name;
    private final @Nullable Path file;
    private @Nullable InputStream stream;
    private @Nullable Spool spool;
    private LongConsumer progress = _ -> {};

    private Source(String name, @Nullable Path file, @Nullable InputStream stream) {
        this.name = name;
        this.file = file;
        this.stream = stream;
    }

    public static Source of(Path file) {
        return new Source(file.toString(), file, null);
    }

    /** A stream, which is left open. */
    public static Source of(InputStream stream, String name) {
        return new Source(name, null, stream);
    }

    /** Has each reading report how many bytes it has taken. */
    public Source reportingTo(LongConsumer listener) {
        progress = progress.andThen(listener);
        return this;
    }

    public String name() {
        return name;
    }

    /** Says that the next reading is likely the last, which spares a stream its copy. */
    public void expectLastReading() {
        if (spool != null) {
            spool.stopCopying();
        }
    }

    public boolean isRepeatable() {
        return spool == null || spool.isWhole();
    }

    /** Tells the listeners of a reading that does not go through {@link #open}. They may throw to stop it. */
    public void report(long bytes) {
        progress.accept(bytes);
    }

    @Nullable
    Path file() {
        return file;
    }

    InputStream open() throws IOException {
        InputStream bytes = openUncounted();
        return new BlockStream() {
            private long position;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = bytes.read(into, offset, length);
                position += Math.max(0, count);
                progress.accept(position);
                return count;
            }

            @Override
            public void close() throws IOException {
                bytes.close();
            }
        };
    }

    private InputStream openUncounted() throws IOException {
        if (spool != null) {
            return spool.open();
        }
        if (file != null) {
            if (Files.isRegularFile(file)) {
                return Files.newInputStream(file);
            }
            stream = Files.newInputStream(file);
        }
        spool = new Spool(Objects.requireNonNull(stream));
        return spool.open();
    }

    @Override
    public void close() throws IOException {
        try (Spool _ = spool) {
            if (file != null && stream != null) {
                stream.close();
            }
        }
    }
}
