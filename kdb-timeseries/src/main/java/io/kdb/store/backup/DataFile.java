package io.kdb.store.backup;

import io.kdb.store.format.DictionaryFile;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.segment.Segment;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * A segment or a dictionary: a file that never changes once a manifest or the log names it.
 *
 * @param name its path within a database
 * @param verifier fails, naming the path, unless the content is this file's in every byte
 */
record DataFile(Path name, int checksum, Owner owner, BiConsumer<Path, MemorySegment> verifier) {
    private static final long WRITE_BYTES = 8 << 20;

    /** The segment has been read as one of a database in the empty path. */
    static DataFile of(Segment segment, Owner owner) {
        return new DataFile(
                segment.path(),
                segment.info().checksum(),
                owner,
                (path, content) -> Segment.verify(path, content, segment.info()));
    }

    static DataFile of(DictionaryFile dictionary, Owner owner) {
        return new DataFile(
                dictionary.pathIn(Path.of("")),
                dictionary.checksum(),
                owner,
                (path, content) -> dictionary.texts(path, bytesOf(path, content)));
    }

    private static byte[] bytesOf(Path path, MemorySegment content) {
        try {
            return content.toArray(ValueLayout.JAVA_BYTE);
        } catch (InternalError fault) {
            throw new StoreException(StoreException.Kind.DAMAGED, "the disk cannot read " + path, fault);
        }
    }

    /** The name alone proves nothing: a database that was restored gives the same ids to other rows. */
    String uniqueName() {
        return HexFormat.of().toHexDigits(checksum) + "-" + Objects.requireNonNull(name.getFileName());
    }

    MemorySegment map(Disk disk, Path path, Arena arena) {
        try {
            return disk.map(path, arena);
        } catch (StoreException e) {
            throw disk.exists(path) ? e : new StoreException(StoreException.Kind.DAMAGED, path + " is missing");
        }
    }

    /** Checks the file at a path, and returns its size. */
    long verify(Disk disk, Path path) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment content = map(disk, path, arena);
            verifier.accept(path, content);
            return content.byteSize();
        }
    }

    /** Writes this file's content to a path, where it appears only once it is synced and has been read back. */
    void copy(Disk disk, MemorySegment content, Path to) {
        Path part = to.resolveSibling(to.getFileName() + ".part");
        disk.delete(part);
        try {
            try (Disk.Output out = disk.create(part)) {
                for (long at = 0; at < content.byteSize(); at += WRITE_BYTES) {
                    out.write(content.asSlice(at, Math.min(WRITE_BYTES, content.byteSize() - at))
                            .asByteBuffer());
                }
                out.sync();
            }
            verify(disk, part);
        } catch (StoreException e) {
            disk.delete(part);
            throw e;
        }
        disk.rename(part, to);
    }
}
