package io.kdb.sql.simulation;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.io.StoreException.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A file system in memory, for one thread, that promises only what {@link Disk} does. Its paths are absolute. */
final class SimulatedDisk implements Disk {
    /** The moments at which a fault can strike: before each call that changes something, and after each sync. */
    enum Call {
        CREATE,
        WRITE,
        SYNC,
        SYNCED,
        RENAME,
        DELETE
    }

    private static final double[] SURVIVALS = {0, 0.2, 0.5, 0.8, 0.95, 1};

    private final DirectoryNode root = new DirectoryNode();
    private final Random random;
    private final Predicate<Path> skipsSync;
    private BiConsumer<Call, Path> hook = (_, _) -> {};
    private boolean isHalted;
    private boolean isFull;
    private int failingSyncs;
    private long digest;

    /** It lies about the files and directories that {@code skipsSync} picks: their syncs succeed and do nothing. */
    SimulatedDisk(Random random, Predicate<Path> skipsSync) {
        this.random = random;
        this.skipsSync = skipsSync;
    }

    void watch(BiConsumer<Call, Path> newHook) {
        hook = newHook;
    }

    /** Ends the process that uses the disk: every call fails until {@link #restart}. */
    void halt() {
        isHalted = true;
    }

    boolean isHalted() {
        return isHalted;
    }

    /** Refuses whatever needs room, until {@link #mend}. */
    void fill() {
        isFull = true;
    }

    /** Fails that many of the next syncs, or those until {@link #mend}. */
    void failSyncs(int count) {
        failingSyncs = count;
    }

    void mend() {
        isFull = false;
        failingSyncs = 0;
    }

    void losePower() {
        root.losePower(random, survival());
    }

    /** Lets the next process in. By then the system may have dropped its clean pages. */
    void restart() {
        isHalted = false;
        if (random.nextBoolean()) {
            root.evict();
        }
    }

    /** Of the kind, path and size of each change so far. */
    long digest() {
        return digest;
    }

    @Override
    public Output create(Path path) {
        FileNode file = add(path, new FileNode());
        return new Output() {
            @Override
            public void write(ByteBuffer bytes) {
                SimulatedDisk.this.write(path, file, file.size(), bytes);
            }

            @Override
            public long position() {
                return file.size();
            }

            @Override
            public void sync() {
                SimulatedDisk.this.sync(path, file);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Editor edit(Path path) {
        FileNode file = require(path, FileNode.class);
        return new Editor() {
            @Override
            public void write(long position, ByteBuffer bytes) {
                SimulatedDisk.this.write(path, file, Math.toIntExact(position), bytes);
            }

            @Override
            public void sync() {
                SimulatedDisk.this.sync(path, file);
            }

            @Override
            public void close() {}
        };
    }

    /** Frames each message with its length, as Chronicle Queue does, and keeps none of its headers or indexes. */
    @Override
    public Queue createQueue(Path directory, byte[] buffer) {
        Path path = directory.resolve(Queue.FILE_NAME);
        FileNode file = add(path, new FileNode());
        return new Queue() {
            private int position;

            @Override
            public void append(int length) {
                ByteBuffer framed = ByteBuffer.allocate(Integer.BYTES + length).order(LITTLE_ENDIAN);
                write(
                        path,
                        file,
                        position,
                        framed.putInt(length).put(buffer, 0, length).flip());
                position += Math.ceilDiv(framed.capacity(), Integer.BYTES) * Integer.BYTES;
            }

            @Override
            public long position() {
                return position;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public MemorySegment map(Path file, Arena arena) {
        MemorySegment content =
                MemorySegment.ofBuffer(require(file, FileNode.class).content());
        return arena.allocate(content.byteSize(), Long.BYTES).copyFrom(content).asReadOnly();
    }

    @Override
    public byte[] read(Path file) {
        ByteBuffer content = require(file, FileNode.class).content();
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return bytes;
    }

    @Override
    public long size(Path file) {
        return require(file, FileNode.class).size();
    }

    @Override
    public boolean exists(Path path) {
        return find(path) != null;
    }

    @Override
    public List<Path> list(Path directory) {
        return require(directory, DirectoryNode.class).names().stream()
                .map(directory::resolve)
                .toList();
    }

    @Override
    public void createDirectories(Path directory) {
        if (!exists(directory)) {
            createDirectories(directory.getParent());
            add(directory, new DirectoryNode());
            syncDirectory(directory.getParent());
        }
    }

    @Override
    public void rename(Path from, Path to) {
        if (!from.getParent().equals(to.getParent())) {
            throw new UnsupportedOperationException("a rename from one directory to another");
        }
        call(Call.RENAME, to, 0);
        require(from, Node.class);
        parentOf(from).rename(name(from), name(to));
    }

    @Override
    public void delete(Path path) {
        if (find(path) instanceof DirectoryNode directory && !directory.names().isEmpty()) {
            throw new StoreException(Kind.IO, "cannot delete " + path + ": it is not empty");
        }
        if (exists(path)) {
            call(Call.DELETE, path, 0);
            parentOf(path).remove(name(path));
        }
    }

    @Override
    public void syncDirectory(Path directory) {
        sync(directory, require(directory, DirectoryNode.class));
    }

    @Override
    public void syncParents(Path directory) {
        for (Path parent = directory.getParent(); parent != null; parent = parent.getParent()) {
            syncDirectory(parent);
        }
    }

    @Override
    public long freeBytes(Path directory) {
        return isFull ? 0 : Long.MAX_VALUE;
    }

    @Override
    public Lock lock(Path directory) {
        return () -> {};
    }

    private <T extends Node> T add(Path path, T node) {
        call(Call.CREATE, path, 0);
        if (exists(path)) {
            throw new StoreException(Kind.IO, "cannot create " + path + ": a file of that name exists");
        }
        if (isFull) {
            throw noRoom(path);
        }
        parentOf(path).add(name(path), node);
        return node;
    }

    private void write(Path path, FileNode file, int position, ByteBuffer bytes) {
        call(Call.WRITE, path, bytes.remaining());
        if (isFull && position + bytes.remaining() > file.size()) {
            file.write(position, bytes.slice(bytes.position(), random.nextInt(bytes.remaining() / 2 + 1)));
            throw noRoom(path);
        }
        file.write(position, bytes);
    }

    private void sync(Path path, Node node) {
        call(Call.SYNC, path, 0);
        if (failingSyncs > 0) {
            failingSyncs--;
            if (node instanceof FileNode file) {
                file.failSync(random, survival());
            }
            throw new StoreException(Kind.IO, "cannot sync " + path + ": Input/output error");
        }
        if (!skipsSync.test(path)) {
            node.sync();
        }
        call(Call.SYNCED, path, 0);
    }

    private void call(Call call, Path path, int bytes) {
        requireRunning();
        digest = ((digest * 31 + call.ordinal()) * 31 + path.toString().hashCode()) * 31 + bytes;
        hook.accept(call, path);
        requireRunning();
    }

    private Node find(Path path) {
        requireRunning();
        if (path.getParent() == null) {
            return root;
        }
        return find(path.getParent()) instanceof DirectoryNode parent ? parent.find(name(path)) : null;
    }

    private <T extends Node> T require(Path path, Class<T> kind) {
        Node node = find(path);
        if (!kind.isInstance(node)) {
            throw new StoreException(Kind.IO, "cannot open " + path + ": no such file or directory");
        }
        return kind.cast(node);
    }

    private DirectoryNode parentOf(Path path) {
        return require(path.getParent(), DirectoryNode.class);
    }

    private void requireRunning() {
        if (isHalted) {
            throw new StoreException(Kind.IO, "the process has died");
        }
    }

    private double survival() {
        return SURVIVALS[random.nextInt(SURVIVALS.length)];
    }

    private static StoreException noRoom(Path path) {
        return new StoreException(Kind.DISK_FULL, "cannot write " + path + ": No space left on device");
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }
}
