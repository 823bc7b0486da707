package io.kdb.store.io;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The real disk, with a hook before each write, sync and rename that may count it, delay it or fail it.
 * It can be made small.
 */
public final class WatchedDisk implements Disk {
    public enum Call {
        WRITE,
        SYNC,
        RENAME,
        DELETE
    }

    private final Disk disk = Disk.local();
    private volatile BiConsumer<Call, Path> hook = (_, _) -> {};
    private volatile String unreadableSuffix;
    private final Map<Path, Long> written = new HashMap<>();
    private long freeBytes = Long.MAX_VALUE / 2;

    /** From now on writes use this room up, and deletions add to it. */
    public synchronized void leaveRoom(long bytes) {
        freeBytes = bytes;
    }

    public void watch(BiConsumer<Call, Path> newHook) {
        hook = newHook;
    }

    /** Fails the calls of one kind on the files whose names end in a certain way. */
    public void fail(Call failing, String suffix, StoreException.Kind kind) {
        watch((call, file) -> {
            if (call == failing && file.toString().endsWith(suffix)) {
                throw new StoreException(kind, "cannot use " + file);
            }
        });
    }

    /** Empties the files whose names end in a certain way once they are mapped. Their pages then fault as a bad sector's do. */
    public void spoilMappings(String suffix) {
        unreadableSuffix = suffix;
    }

    public static void truncate(Path file, long bytes) {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
            content.setLength(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void mend() {
        watch((_, _) -> {});
    }

    /** Copies a directory as a killed process would leave it. */
    public static Path copy(Path from, Path to) {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                if (!file.endsWith("lock")) {
                    Files.copy(file, to.resolve(from.relativize(file)));
                }
            }
            return to;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Output create(Path file) {
        Output output = disk.create(file);
        return new Output() {
            @Override
            public void write(ByteBuffer bytes) {
                hook.accept(Call.WRITE, file);
                allocate(file, output.position() + bytes.remaining());
                output.write(bytes);
            }

            @Override
            public long position() {
                return output.position();
            }

            @Override
            public void sync() {
                hook.accept(Call.SYNC, file);
                output.sync();
            }

            @Override
            public void close() {
                output.close();
            }
        };
    }

    @Override
    public Editor edit(Path file) {
        Editor editor = disk.edit(file);
        return new Editor() {
            @Override
            public void write(long position, ByteBuffer bytes) {
                hook.accept(Call.WRITE, file);
                allocate(file, position + bytes.remaining());
                editor.write(position, bytes);
            }

            @Override
            public void sync() {
                hook.accept(Call.SYNC, file);
                editor.sync();
            }

            @Override
            public void close() {
                editor.close();
            }
        };
    }

    @Override
    public void rename(Path from, Path to) {
        hook.accept(Call.RENAME, to);
        disk.rename(from, to);
        move(from, to);
    }

    @Override
    public void delete(Path path) {
        hook.accept(Call.DELETE, path);
        disk.delete(path);
        free(path);
    }

    @Override
    public void syncDirectory(Path directory) {
        hook.accept(Call.SYNC, directory);
        disk.syncDirectory(directory);
    }

    @Override
    public Queue createQueue(Path directory, byte[] buffer) {
        return disk.createQueue(directory, buffer);
    }

    @Override
    public void syncParents(Path directory) {
        disk.syncParents(directory);
    }

    @Override
    public MemorySegment map(Path file, Arena arena) {
        MemorySegment content = disk.map(file, arena);
        if (unreadableSuffix != null && file.toString().endsWith(unreadableSuffix)) {
            truncate(file, 0);
        }
        return content;
    }

    @Override
    public byte[] read(Path file) {
        return disk.read(file);
    }

    @Override
    public long size(Path file) {
        return disk.size(file);
    }

    @Override
    public boolean exists(Path path) {
        return disk.exists(path);
    }

    @Override
    public List<Path> list(Path directory) {
        return disk.list(directory);
    }

    @Override
    public void createDirectories(Path directory) {
        disk.createDirectories(directory);
    }

    @Override
    public void makePrivate(Path directory) {
        disk.makePrivate(directory);
    }

    @Override
    public synchronized long freeBytes(Path directory) {
        return freeBytes;
    }

    @Override
    public Lock lock(Path directory) {
        return disk.lock(directory);
    }

    private synchronized void allocate(Path file, long end) {
        long more = Math.max(0, end - written.getOrDefault(file, 0L));
        if (more > freeBytes) {
            throw new StoreException(StoreException.Kind.DISK_FULL, "cannot write " + file + ": the disk is full");
        }
        freeBytes -= more;
        written.merge(file, more, Long::sum);
    }

    private synchronized void free(Path file) {
        freeBytes += written.getOrDefault(file, 0L);
        written.remove(file);
    }

    private synchronized void move(Path from, Path to) {
        free(to);
        written.put(to, written.getOrDefault(from, 0L));
        written.remove(from);
    }
}
