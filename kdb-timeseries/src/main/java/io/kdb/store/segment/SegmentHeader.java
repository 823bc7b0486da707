package io.kdb.store.segment;

import io.kdb.store.io.Disk;
import io.kdb.store.io.FormatVersion;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * The start of a segment in every format version.
 *
 * <pre>
 * int    magic "KDBS"
 * short  format version
 * short  its complement, so that damage does not pass for a newer version
 * </pre>
 */
public final class SegmentHeader {
    static final int BYTES = 8;

    private static final int MAGIC = 0x5342_444B;

    private SegmentHeader() {}

    /** Fails if a file is a segment of a newer version. Damage is left for whoever reads its rows. */
    public static void refuseNewer(Disk disk, Path path) {
        try (Arena arena = Arena.ofConfined()) {
            isIntact(path, disk.map(path, arena));
        }
    }

    static void write(SegmentOutput out) {
        out.putInt(MAGIC);
        out.putInt(withComplement(FormatVersion.CURRENT));
    }

    /** Whether a file starts with a header. Fails if that is of a newer version. */
    static boolean isIntact(Path path, MemorySegment file) {
        if (file.byteSize() < BYTES || file.get(SegmentFile.INT, 0) != MAGIC) {
            return false;
        }
        int stored = file.get(SegmentFile.INT, Integer.BYTES);
        int version = Short.toUnsignedInt((short) stored);
        if (stored != withComplement(version)) {
            return false;
        }
        FormatVersion.refuseNewer(version, "segment", path);
        return true;
    }

    private static int withComplement(int version) {
        return version | ~version << Short.SIZE;
    }
}
