package io.kdb.sql.columnar.parquet;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column in one row group, without the NULLs. They are held as a list of entries: either each value
 * in turn, or each distinct one once, as a dictionary.
 */
sealed interface ChunkValues permits NumberValues, BinaryValues {
    /** The most entries that repay a dictionary for so many values. */
    static int mostEntries(int values) {
        return Math.min(values / 4, 1 << 15);
    }

    /** The entry of each value, or {@code null} if there is no dictionary. */
    int @Nullable [] ids();

    int entries();

    /** Writes entries as PLAIN. */
    void writePlain(int from, int to, PageBytes page);

    /** Writes entries in the encoding that suits them best. */
    default Encoding write(int from, int to, PageBytes page) {
        writePlain(from, to, page);
        return Encoding.PLAIN;
    }

    /** Sets the least and the greatest value, unless a reader could be misled by them. There is at least one value. */
    void setBounds(Statistics statistics);
}
