package io.kdb.sql.file;

import io.kdb.store.column.DataType;
import org.jspecify.annotations.Nullable;

/** Reads lines that name each of their values. It serves one thread. */
interface Fields {
    /** Takes the values of a line. */
    interface Sink {
        /**
         * Takes one.
         *
         * @param text null for NULL
         * @param type what the line's syntax says it is, if anything
         */
        void accept(String key, @Nullable String text, @Nullable DataType type);
    }

    /** Reads one line, which is not blank, or throws an {@link io.kdb.sql.error.SqlException} that says why not. */
    void read(byte[] bytes, int from, int to, Sink sink);
}
