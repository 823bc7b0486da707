package io.kdb.store.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kdb.store.io.StoreException.Kind;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a directory's file {@code lock}, which holds its last owner's process id and URL. */
final class DirectoryLock implements Disk.Lock {
    private static final String FILE_NAME = "lock";
    private static final int MOST_BYTES = 4096;

    /**
     * The directories that this process holds. Closing any descriptor of a file drops the whole process's lock on it,
     * so a second attempt from this process must be refused before it opens the file.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path realDirectory;
    private final RandomAccessFile file;
    private final byte[] found;
    private final AtomicBoolean closed = new AtomicBoolean();

    private DirectoryLock(Path realDirectory, RandomAccessFile file, byte[] found) {
        this.realDirectory = realDirectory;
        this.file = file;
        this.found = found;
    }

    static DirectoryLock acquire(Path directory) {
        Path real = FileCall.get("lock", directory, directory::toRealPath);
        if (!HELD.add(real)) {
            throw inUse(directory, "this process (" + ProcessHandle.current().pid() + ")", null);
        }
        try {
            return FileCall.get("lock", directory, () -> openLocked(directory, real));
        } catch (RuntimeException e) {
            HELD.remove(real);
            throw e;
        }
    }

    private static DirectoryLock openLocked(Path directory, Path real) throws IOException {
        RandomAccessFile file =
                new RandomAccessFile(directory.resolve(FILE_NAME).toFile(), "rw");
        try {
            if (file.getChannel().tryLock() == null) {
                String holder = file.readLine();
                throw inUse(directory, holder == null ? "another process" : "process " + holder, file.readLine());
            }
            byte[] found = new byte[(int) Math.min(file.length(), MOST_BYTES)];
            file.readFully(found);
            describeHolder(file, "");
            return new DirectoryLock(real, file, found);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void announce(String url) {
        FileCall.run("write the lock of", realDirectory, () -> describeHolder(file, url + "\n"));
    }

    @Override
    public void abandon() {
        try {
            overwrite(file, found);
        } catch (IOException _) {
            // The caller is reporting why the directory could not be opened, which matters more.
        } finally {
            close();
        }
    }

    private static void describeHolder(RandomAccessFile file, String more) throws IOException {
        overwrite(file, (ProcessHandle.current().pid() + "\n" + more).getBytes(US_ASCII));
    }

    /** In place, so that it needs no new block on a full disk. */
    private static void overwrite(RandomAccessFile file, byte[] content) throws IOException {
        file.seek(0);
        file.write(content);
        file.setLength(content.length);
    }

    private static StoreException inUse(Path directory, String holder, @Nullable String url) {
        String remedy = url == null ? "; close it there first" : ", which serves it; use --url " + url;
        return new StoreException(Kind.IN_USE, "the database in " + directory + " is in use by " + holder + remedy);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try {
                FileCall.run("unlock", realDirectory, file::close);
            } finally {
                HELD.remove(realDirectory);
            }
        }
    }
}
