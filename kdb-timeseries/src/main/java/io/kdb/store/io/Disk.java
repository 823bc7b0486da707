package io.kdb.store.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * A file system. Every failure is a {@link StoreException} that names the file.
 *
 * <p>Nothing survives a power cut until it is synced: a file's bytes by its own {@code sync}, and its name (made,
 * changed or removed) by {@link #syncDirectory}.
 */
public interface Disk {
    /** The operating system's files. */
    static Disk local() {
        return LocalDisk.INSTANCE;
    }

    /** Starts a file that is written once, from front to back. It must not exist yet. */
    Output create(Path file);

    /** Opens an existing file to change it in place. Only the commit log has such files. */
    Editor edit(Path file);

    /** Starts a queue in an empty directory. Its messages are handed over in the given buffer. */
    Queue createQueue(Path directory, byte[] buffer);

    /** Maps a whole file, read-only, for the life of the arena. */
    MemorySegment map(Path file, Arena arena);

    byte[] read(Path file);

    long size(Path file);

    boolean exists(Path path);

    /** The entries of a directory, sorted by name. */
    List<Path> list(Path directory);

    /** Makes a directory and its missing parents, durably. */
    void createDirectories(Path directory);

    /** Lets only its owner into a directory, where the file system has such permissions. */
    default void makePrivate(Path directory) {}

    /** Renames atomically, replacing any file at {@code to}. */
    void rename(Path from, Path to);

    /** Deletes a file or an empty directory, if it exists. */
    void delete(Path path);

    void syncDirectory(Path directory);

    /** Makes the way to a directory durable. Whoever made it, such as {@code mkdir} or a killed process, may not have. */
    void syncParents(Path directory);

    /** The room left on the device that holds the directory. */
    long freeBytes(Path directory);

    /** Keeps everyone else out of a directory until the lock is closed or this process ends. */
    Lock lock(Path directory);

    /** A new file, for one thread. */
    interface Output extends AutoCloseable {
        /** Appends all the remaining bytes of the buffer. */
        void write(ByteBuffer bytes);

        /** The number of bytes written so far. */
        long position();

        void sync();

        /** Closes without syncing. */
        @Override
        void close();
    }

    /** An open file that threads may share. An interrupt does not close it. */
    interface Editor extends AutoCloseable {
        /** Writes all the remaining bytes of the buffer at a position. */
        void write(long position, ByteBuffer bytes);

        /** Makes the file's content durable, including what was written through a mapping. */
        void sync();

        @Override
        void close();
    }

    /**
     * Appends messages to a file through a mapping, for one thread at a time. Each starts on a multiple of four, amid
     * the queue's own framing. The first append makes the file, and an {@link Editor} syncs it.
     */
    interface Queue extends AutoCloseable {
        /** Chronicle Queue's name for its first cycle. */
        String FILE_NAME = "19700101F.cq4";

        /** Appends the first bytes of the buffer as one message. */
        void append(int length);

        /** Where the file's content ends. */
        long position();

        @Override
        void close();
    }

    /** The sole use of a directory. */
    interface Lock extends AutoCloseable {
        /** Adds the holder's URL to what another process is told. */
        default void announce(String url) {}

        /** Closes, and leaves no trace of having been held. For a directory that could not be opened. */
        default void abandon() {
            close();
        }

        @Override
        void close();
    }
}
