package io.kdb.sql.lake;

import io.kdb.sql.constraint.Generations;
import java.util.Comparator;

/** One generation of a partition, which is one file. */
record FileId(long start, long generation) implements Comparable<FileId> {
    private static final Comparator<FileId> ORDER =
            Comparator.comparingLong(FileId::start).thenComparingLong(FileId::generation);

    /** The file for the rows that a table has in a partition. */
    static FileId current(long start, Generations generations) {
        return new FileId(start, generations.at(start));
    }

    /** If not, a TTL has dropped its rows, and the file stays as it is for good. */
    boolean isCurrent(Generations generations) {
        return generation == generations.at(start);
    }

    @Override
    public int compareTo(FileId other) {
        return ORDER.compare(this, other);
    }
}
