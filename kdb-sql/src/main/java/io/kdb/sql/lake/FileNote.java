package io.kdb.sql.lake;

import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.function.UnaryOperator;

/**
 * What a Parquet file holds. The note is there before its file and goes after it, and is {@link #inDoubt} while the file is
 * replaced.
 *
 * @param lineage that of the {@link TableFolder} at the time; a file with another was left by a predecessor
 * @param fingerprint the {@link Fingerprint} of the rows
 * @param stamp the {@link Stamp#lasting} form of a partition that has those rows
 * @param key the column that sorts the rows, or empty for none
 * @param isExpired whether a TTL has dropped the rows or may do so at any moment, which a successor cannot tell from its
 *     own generations
 */
record FileNote(
        FileId id,
        long lineage,
        Columns columns,
        long rows,
        long bytes,
        long fingerprint,
        long stamp,
        String key,
        boolean isExpired) {
    /** No file has this size. */
    private static final long IN_DOUBT = -1;

    /** @param share gives one instance for equal columns, since a table may have many thousands of files */
    static FileNote read(Decoder in, UnaryOperator<Columns> share) {
        return new FileNote(
                new FileId(in.getLong(), in.getLong()),
                in.getLong(),
                share.apply(Columns.read(in)),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getText(),
                in.getByte() != 0);
    }

    void write(Encoder out) {
        columns.write(out.putLong(id.start()).putLong(id.generation()).putLong(lineage));
        out.putLong(rows).putLong(bytes).putLong(fingerprint).putLong(stamp);
        out.putText(key).putByte(isExpired ? 1 : 0);
    }

    /** A note that no file fits, so that it is written again after a crash. */
    FileNote inDoubt() {
        return withBytes(IN_DOUBT);
    }

    FileNote withBytes(long size) {
        return new FileNote(id, lineage, columns, rows, size, fingerprint, stamp, key, isExpired);
    }

    FileNote withExpired(boolean hasExpired) {
        return new FileNote(id, lineage, columns, rows, bytes, fingerprint, stamp, key, hasExpired);
    }

    boolean hasContentOf(FileNote other) {
        return rows == other.rows && fingerprint == other.fingerprint && columns.equals(other.columns);
    }
}
