package io.kdb.store.segment;

import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A mapped segment. Its directory is checked when it is opened, and each column when it is first asked for. All numbers
 * are little-endian, and checksums are CRC32C.
 *
 * <pre>
 * header      the {@link SegmentHeader}
 * columns     for each, and last for the arrival numbers:
 *             its blocks, then a {@link RecordTable} of their {@link BlockHeader}s
 * directory   long least time, long greatest time, int id of the key column, int id of the clock column
 *             a {@link RecordTable} of the columns: (id, start, position of the headers, end, checksum)
 *             the {@link RowDirectory}
 *             zeros, so that wide loads stay inside the file
 * footer      long position of the directory, int checksum from there to here
 * </pre>
 *
 * The ids {@link ScanSpec#ARRIVAL} and {@link TableSchema#NO_COLUMN} mean what those indexes do.
 */
final class SegmentFile {
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final int COLUMN_FIELDS = 5;

    private static final int ID = 0;
    private static final int START = 1;
    private static final int HEADERS = 2;
    private static final int END = 3;
    private static final int CHECKSUM = 4;

    private static final int FOOTER_BYTES = 12;
    private static final int MAX_TIME_OFFSET = 8;
    private static final int KEY_ID_OFFSET = 16;
    private static final int CLOCK_ID_OFFSET = 20;
    private static final int COLUMNS_OFFSET = 24;
    private static final int CHECKSUM_CHUNK_BYTES = 4 << 10;

    private final Path path;
    private final MemorySegment file;
    private final SegmentInfo info;
    private final int keyId;
    private final int clockId;
    private final RecordTable columns;
    private final RowDirectory directory;
    /** The columns checked so far. They are immutable, so threads that race here merely check one twice. */
    private final @Nullable StoredColumn[] checked;

    private SegmentFile(Path path, MemorySegment file, @Nullable SegmentInfo expected) {
        this.path = path;
        this.file = file;
        checkHeader();
        if (expected != null && file.byteSize() != expected.bytes()) {
            throw damaged("it has " + file.byteSize() + " bytes instead of " + expected.bytes());
        }
        long start = checkedDirectoryPosition();
        columns = new RecordTable(file, start + COLUMNS_OFFSET, COLUMN_FIELDS);
        directory = new RowDirectory(file, columns.end());
        keyId = file.get(INT, start + KEY_ID_OFFSET);
        clockId = file.get(INT, start + CLOCK_ID_OFFSET);
        if (!directory.isSound()) {
            throw damaged("its blocks and runs do not divide its rows");
        }
        checked = new StoredColumn[columns.size()];
        long minTime = file.get(LONG, start);
        long maxTime = file.get(LONG, start + MAX_TIME_OFFSET);
        info = new SegmentInfo(directory.rows(), minTime, maxTime, file.byteSize(), lastWord());
        if (expected != null && !expected.equals(info)) {
            throw damaged("it does not hold the rows that the manifest lists");
        }
    }

    /** Opens a file, which must be the expected one unless that is null. */
    static SegmentFile open(Path path, MemorySegment file, @Nullable SegmentInfo expected) {
        return guarded(path, () -> new SegmentFile(path, file, expected));
    }

    /** The id under which a file knows the column at an index. */
    static int idOf(TableSchema schema, int column) {
        return column < 0 ? column : schema.columns().get(column).id();
    }

    SegmentInfo info() {
        return info;
    }

    RowDirectory directory() {
        return directory;
    }

    /** Whether the runs are those of the column with this id. */
    boolean isClusteredBy(int id) {
        return keyId == id;
    }

    /** Whether every row's time is within inclusive bounds. */
    boolean isWithin(long from, long to) {
        return from <= info.minTime() && to >= info.maxTime();
    }

    /** The column with an id, or {@code null} if the table did not have it when this file was written. */
    @Nullable
    StoredColumn column(int id) {
        for (int index = 0; index < checked.length; index++) {
            if (columns.get(index, ID) == id) {
                StoredColumn column = checked[index];
                if (column == null) {
                    column = checkedColumn(index);
                    checked[index] = column;
                }
                return column;
            }
        }
        return null;
    }

    /** The first row of a run whose time is at least the given one, or the run's end. */
    int firstRowFrom(int run, long time) {
        return time <= info.minTime()
                ? directory.runStart(run)
                : new RunSearch(clock(), directory, run, time).firstRow();
    }

    /** The first row of a run whose time is after the given one, or the run's end. */
    int firstRowAfter(int run, long time) {
        return time >= info.maxTime()
                ? directory.runEnd(run)
                : new RunSearch(clock(), directory, run, time + 1).firstRow();
    }

    StoredColumn arrivals() {
        return required(ScanSpec.ARRIVAL);
    }

    /** Fails if the file has been cut short since it was opened. Its last page would then read as zeros, or not at all. */
    void requireWhole() {
        try {
            if (lastWord() != info.checksum()) {
                throw damaged("it has been cut short or written over");
            }
        } catch (InternalError fault) {
            throw unreadable(path, fault);
        }
    }

    /** Checks every column. */
    void verify() {
        for (int index = 0; index < checked.length; index++) {
            checkedColumn(index);
        }
    }

    /** Checks again all that has been read. */
    void verifyAgain() {
        guarded(path, this::checkedDirectoryPosition);
        for (int index = 0; index < checked.length; index++) {
            if (checked[index] != null) {
                checkedColumn(index);
            }
        }
    }

    StoredColumn clock() {
        return required(clockId);
    }

    private void checkHeader() {
        if (!SegmentHeader.isIntact(path, file) || file.byteSize() < SegmentHeader.BYTES + FOOTER_BYTES) {
            throw damaged("it does not start as a segment does");
        }
    }

    private long checkedDirectoryPosition() {
        long footer = file.byteSize() - FOOTER_BYTES;
        long end = footer + Long.BYTES;
        long start = file.get(LONG, footer);
        if (start < SegmentHeader.BYTES || start > footer || checksum(start, end) != file.get(INT, end)) {
            throw damaged("its directory fails its checksum");
        }
        return start;
    }

    private int lastWord() {
        return file.get(INT, file.byteSize() - Integer.BYTES);
    }

    private StoredColumn checkedColumn(int index) {
        return guarded(path, () -> {
            long start = columns.get(index, START);
            long end = columns.get(index, END);
            if (checksum(start, end) != columns.getInt(index, CHECKSUM)) {
                throw damaged("the column in bytes " + start + " to " + end + " fails its checksum");
            }
            return new StoredColumn(path, file, start, columns.get(index, HEADERS), directory);
        });
    }

    private StoredColumn required(int id) {
        StoredColumn column = column(id);
        if (column == null) {
            throw damaged("it lacks its times or its arrival numbers");
        }
        return column;
    }

    /** Follows positions that the file gives. A checksum shows that they are as written, and not that they are right. */
    private static <T> T guarded(Path path, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IndexOutOfBoundsException e) {
            throw new StoreException(
                    StoreException.Kind.DAMAGED, "segment " + path + " is damaged: its tables make no sense", e);
        } catch (InternalError fault) {
            throw unreadable(path, fault);
        }
    }

    private static StoreException unreadable(Path path, InternalError fault) {
        return new StoreException(
                StoreException.Kind.DAMAGED,
                "segment " + path + " is damaged: it has been cut short, or the disk cannot read it",
                fault);
    }

    /** It goes through the heap: a page that cannot be read is an error in a copy, and ends the process in {@link CRC32C}. */
    private int checksum(long from, long to) {
        CRC32C checksum = new CRC32C();
        byte[] chunk = new byte[Math.clamp(to - from, 0, CHECKSUM_CHUNK_BYTES)];
        for (long start = from; start < to; start += CHECKSUM_CHUNK_BYTES) {
            int length = (int) Math.min(chunk.length, to - start);
            MemorySegment.copy(file, ValueLayout.JAVA_BYTE, start, chunk, 0, length);
            checksum.update(chunk, 0, length);
        }
        return (int) checksum.getValue();
    }

    private StoreException damaged(String reason) {
        return damaged(path, reason);
    }

    static StoreException damaged(Path path, String reason) {
        return new StoreException(StoreException.Kind.DAMAGED, "segment " + path + " is damaged: " + reason);
    }
}
