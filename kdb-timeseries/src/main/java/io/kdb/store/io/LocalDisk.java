package io.kdb.store.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** The operating system's files. */
final class LocalDisk implements Disk {
    static final LocalDisk INSTANCE = new LocalDisk();

    private LocalDisk() {}

    @Override
    public Output create(Path file) {
        return new ChannelOutput(file, FileCall.get("create", file, () -> FileChannel.open(file, CREATE_NEW, WRITE)));
    }

    @Override
    public Editor edit(Path file) {
        return FileCall.get("open", file, () -> {
            AsynchronousFileChannel channel = AsynchronousFileChannel.open(file, WRITE);
            try {
                return new LocalEditor(file, new RandomAccessFile(file.toFile(), "rw"), channel);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        });
    }

    @Override
    public Queue createQueue(Path directory, byte[] buffer) {
        return ChronicleAppender.create(directory, buffer);
    }

    @Override
    public MemorySegment map(Path file, Arena arena) {
        return FileCall.get("map", file, () -> {
            try (FileChannel channel = FileChannel.open(file, READ)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            }
        });
    }

    @Override
    public byte[] read(Path file) {
        return FileCall.get("read", file, () -> Files.readAllBytes(file));
    }

    @Override
    public long size(Path file) {
        return FileCall.get("read the size of", file, () -> Files.size(file));
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public List<Path> list(Path directory) {
        return FileCall.get("list", directory, () -> {
            try (Stream<Path> entries = Files.list(directory)) {
                return entries.sorted().toList();
            }
        });
    }

    @Override
    public void createDirectories(Path directory) {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent == null || Files.isDirectory(directory)) {
            return;
        }
        createDirectories(parent);
        FileCall.run("create the directory", directory, () -> Files.createDirectories(directory));
        syncDirectory(parent);
    }

    @Override
    public void makePrivate(Path directory) {
        if (Files.getFileAttributeView(directory, PosixFileAttributeView.class)
                instanceof PosixFileAttributeView view) {
            FileCall.run(
                    "keep other users out of",
                    directory,
                    () -> view.setPermissions(PosixFilePermissions.fromString("rwx------")));
        }
    }

    @Override
    public void rename(Path from, Path to) {
        FileCall.run("rename", from, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public void delete(Path path) {
        FileCall.run("delete", path, () -> Files.deleteIfExists(path));
    }

    @Override
    public void syncDirectory(Path directory) {
        if (System.getProperty("os.name", "").startsWith("Windows")) {
            // It cannot open a directory.
            return;
        }
        FileCall.run("sync", directory, () -> {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, READ)) {
                channel.force(true);
            }
        });
    }

    /** It passes over those that are not this user's to change, which may be unreadable or on a read-only device. */
    @Override
    public void syncParents(Path directory) {
        Path real = FileCall.get("sync", directory, directory::toRealPath);
        for (Path parent = real.getParent(); parent != null; parent = parent.getParent()) {
            if (Files.isReadable(parent) && Files.isWritable(parent)) {
                syncDirectory(parent);
            }
        }
    }

    @Override
    public long freeBytes(Path directory) {
        return directory.toFile().getUsableSpace();
    }

    @Override
    public Lock lock(Path directory) {
        return DirectoryLock.acquire(directory);
    }

    private static final class ChannelOutput implements Output {
        private final Path file;
        private final FileChannel channel;
        private long position;

        ChannelOutput(Path file, FileChannel channel) {
            this.file = file;
            this.channel = channel;
        }

        @Override
        public void write(ByteBuffer bytes) {
            while (bytes.hasRemaining()) {
                position += FileCall.get("write", file, () -> channel.write(bytes));
            }
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void sync() {
            FileCall.run("sync", file, () -> channel.force(false));
        }

        @Override
        public void close() {
            FileCall.run("close", file, channel::close);
        }
    }

    /**
     * An interrupt closes a {@link FileChannel}, but neither of these two. The asynchronous channel is only forced,
     * which happens on the caller's thread and, unlike the descriptor's own sync, leaves the file's times alone.
     */
    private record LocalEditor(Path file, RandomAccessFile content, AsynchronousFileChannel channel) implements Editor {
        private static final int PAGE_BYTES = 4096;

        /** Linux may cache one large write as one unit, all of which each later sync of a few bytes would write out. */
        @Override
        public synchronized void write(long position, ByteBuffer bytes) {
            byte[] copy = new byte[bytes.remaining()];
            bytes.get(copy);
            FileCall.run("write", file, () -> {
                content.seek(position);
                for (int at = 0; at < copy.length; at += PAGE_BYTES) {
                    content.write(copy, at, Math.min(PAGE_BYTES, copy.length - at));
                }
            });
        }

        @Override
        public void sync() {
            FileCall.run("sync", file, () -> channel.force(false));
        }

        @Override
        public void close() {
            FileCall.run("close", file, () -> {
                try (channel) {
                    content.close();
                }
            });
        }
    }
}
