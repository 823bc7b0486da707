package io.kdb.store.segment;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.agrona.collections.LongLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable file of rows sorted by key, time and arrival, which any number of threads may read. It is mapped when
 * first read, and unmapped when its last reference is released or {@link Mappings} needs the room. Whoever makes the object holds
 * the first reference, and cursors take none: their caller holds one for as long as it uses them or their batches.
 */
public final class Segment {
    public static final int NO_ROW = -1;

    private final Mappings mappings;
    private final Disk disk;
    private final Path path;
    private final SegmentInfo info;
    private final AtomicInteger references = new AtomicInteger(1);
    private volatile @Nullable Mapping mapping;

    public Segment(Disk disk, Path path, SegmentInfo info) {
        this(disk, path, info, Mappings.OF_PROCESS);
    }

    Segment(Disk disk, Path path, SegmentInfo info, Mappings mappings) {
        this.mappings = mappings;
        this.disk = disk;
        this.path = path;
        this.info = info;
    }

    public SegmentInfo info() {
        return info;
    }

    public Path path() {
        return path;
    }

    /** Takes one more reference. The caller must be sure that another is still held. */
    public void retain() {
        if (references.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            throw closed();
        }
    }

    /** Gives up a reference, and tells whether it was the last. That one unmaps, which briefly stops all threads. */
    public boolean release() {
        int before = references.getAndUpdate(count -> Math.max(0, count - 1));
        if (before == 0) {
            throw closed();
        }
        if (before == 1) {
            unmap();
        }
        return before == 1;
    }

    /** Checks the whole file against its checksums. */
    public void verify() {
        distrust();
        file().verify();
    }

    /** Whether the file is missing, or fails any of its checksums now. */
    public boolean isDamaged() {
        try {
            verify();
            return false;
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED) {
                throw e;
            }
            return true;
        }
    }

    /** Checks every byte of a file's content, and that it is the expected segment unless that is null. */
    public static void verify(Path path, MemorySegment content, @Nullable SegmentInfo expected) {
        SegmentFile.open(path, content, expected).verify();
    }

    /** Has what is read from now on checked again, since the file may have rotted after its first reading. */
    public void distrust() {
        if (mapping instanceof Mapping known) {
            known.distrust();
        }
    }

    /**
     * What is wrong with some of the mapped segments of this process, if any has been damaged since it was checked.
     * The JVM reports a page that cannot be read as an {@link InternalError}, which names no file.
     */
    public static List<String> findDamage() {
        return Mappings.OF_PROCESS.findDamage();
    }

    /** The live rows that a scan asks for, in the segment's order. */
    public BatchCursor scan(SegmentScan context, ScanSpec spec, DeletedRows deleted) {
        return overlaps(spec.from(), spec.to()) ? new BlockCursor(file(), context, spec, deleted) : BatchCursor.EMPTY;
    }

    /** A cursor that reads some columns of one run after another, each from its end. */
    public BackwardCursor scanBackwards(SegmentScan context, int[] columns, DeletedRows deleted) {
        return new BackwardCursor(file(), context, columns, deleted);
    }

    /**
     * A small superset of the last live row of each wanted key within the scan's bounds. Its value ranges play no part.
     *
     * @param found told, before this returns, each key that needs no row from an earlier partition; it is never told
     *     {@link TableSchema#NULL_KEY}, which stands for two values
     */
    public BatchCursor lastRows(SegmentScan context, ScanSpec spec, DeletedRows deleted, LongConsumer found) {
        if (!overlaps(spec.from(), spec.to())) {
            return BatchCursor.EMPTY;
        }
        SegmentFile file = file();
        if (file.isClusteredBy(context.keyId())) {
            return new LastRowsCursor(file, context, spec, deleted, found);
        }
        return scan(context, new ScanSpec(spec.columns(), spec.from(), spec.to(), spec.keys(), List.of()), deleted);
    }

    /** Whether each value of the table's key has its rows together. {@link TableSchema#NULL_KEY} mixes those of two. */
    public boolean keepsKeysApart(SegmentScan context) {
        SegmentFile file = file();
        return file.isClusteredBy(context.keyId()) && file.directory().key(0) != TableSchema.NULL_KEY;
    }

    /**
     * Tells each wanted key that has rows within a scan's bounds, and how many, deleted or not.
     *
     * @return false if the file is not clustered by the table's key
     */
    public boolean countKeys(SegmentScan context, ScanSpec spec, LongLongConsumer found) {
        SegmentFile file = file();
        if (!file.isClusteredBy(context.keyId())) {
            return false;
        }
        if (spec.keys() == null && file.isWithin(spec.from(), spec.to())) {
            file.directory().countKeys(found);
            return true;
        }
        RunSpans spans = new RunSpans(file, context, spec);
        while (spans.advance()) {
            found.accept(file.directory().key(spans.run()), spans.to() - spans.from());
        }
        return true;
    }

    /** The number of the row with an identity, deleted or not, or {@link #NO_ROW}. */
    public int find(long key, long time, long arrival) {
        if (!overlaps(time, time)) {
            return NO_ROW;
        }
        SegmentFile file = file();
        int run = file.directory().firstRunAtLeast(key, 0);
        if (run == file.directory().runs() || file.directory().key(run) != key) {
            return NO_ROW;
        }
        return file.arrivals().find(file.firstRowFrom(run, time), file.firstRowAfter(run, time), arrival);
    }

    /** The number of the row with a time and an arrival number, deleted or not, or {@link #NO_ROW}. */
    public int findInAnyRun(long time, long arrival) {
        if (!overlaps(time, time)) {
            return NO_ROW;
        }
        SegmentFile file = file();
        int row = NO_ROW;
        for (int run = 0; run < file.directory().runs() && row == NO_ROW; run++) {
            row = file.arrivals().find(file.firstRowFrom(run, time), file.firstRowAfter(run, time), arrival);
        }
        return row;
    }

    private boolean overlaps(long from, long to) {
        return from <= to && from <= info.maxTime() && to >= info.minTime();
    }

    private SegmentFile file() {
        Mapping known = mapping;
        SegmentFile file = known == null ? null : known.use();
        if (file == null) {
            return map();
        }
        file.requireWhole();
        return file;
    }

    private synchronized SegmentFile map() {
        if (references.get() == 0) {
            throw closed();
        }
        SegmentFile file = mapping == null ? null : mapping.revive(this::open);
        while (file == null) {
            unmap();
            Mapping fresh = mappings.map(this::bytesIn, this::open);
            mapping = fresh;
            file = fresh.revive(this::open);
        }
        return file;
    }

    private MemorySegment bytesIn(Arena arena) {
        try {
            return disk.map(path, arena);
        } catch (StoreException e) {
            throw disk.exists(path) ? e : SegmentFile.damaged(path, "it is missing");
        }
    }

    private SegmentFile open(MemorySegment bytes) {
        return SegmentFile.open(path, bytes, info);
    }

    private synchronized void unmap() {
        Mapping known = mapping;
        mapping = null;
        if (known != null) {
            known.close();
        }
    }

    private StoreException closed() {
        return new StoreException(StoreException.Kind.CLOSED, "segment " + path + " has been closed");
    }
}
