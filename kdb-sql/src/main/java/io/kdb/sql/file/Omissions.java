package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The rows of a chunk or a file that are not loaded. */
final class Omissions {
    private static final int MOST_ROWS = 100_000;
    private static final int MOST_CHARACTERS = 32 << 20;

    private final boolean skipsBadRows;
    private final List<Rejected> rejected = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private long characters;

    Omissions(boolean skipsBadRows) {
        this.skipsBadRows = skipsBadRows;
    }

    /** Sets a bad row aside, or else throws its fault. */
    void reject(long line, String text, SqlException fault) {
        if (!skipsBadRows) {
            throw fault;
        }
        rejected.add(new Rejected(line, fault.reason(), text));
        characters += text.length();
    }

    /** Tells of a line that is left out because it is no row. */
    void remark(String text) {
        remarks.add(text);
    }

    void addAll(Omissions more) {
        rejected.addAll(more.rejected);
        remarks.addAll(more.remarks);
        characters += more.characters;
        if (rejected.size() > MOST_ROWS || characters > MOST_CHARACTERS) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "too many rows are bad to skip them (the limit is %,d rows or %d MiB); %s",
                            MOST_ROWS,
                            MOST_CHARACTERS >> 20,
                            rejected().getFirst().reason()));
        }
    }

    /** A file of bad rows alone is most likely being read in the wrong way. */
    void requireSoundRows(long loaded) {
        if (loaded == 0 && !rejected.isEmpty()) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "every row is bad; " + rejected().getFirst().reason());
        }
    }

    /** In the file's order. */
    List<Rejected> rejected() {
        return rejected.stream()
                .sorted(Comparator.comparingLong(Rejected::line))
                .toList();
    }

    List<String> remarks() {
        return remarks;
    }
}
