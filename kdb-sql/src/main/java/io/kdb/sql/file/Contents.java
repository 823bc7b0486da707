package io.kdb.sql.file;

import io.kdb.store.column.Batch;
import io.kdb.store.column.SymbolTable;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A file's columns and rows, in the ways that an import looks at them. */
sealed interface Contents permits TextContents, ParquetContents {
    /** Some rows of the table, valid until the next come, the file's line or row of each, and what was left out. */
    record Parsed(Batch rows, long[] lines, Omissions omissions) {}

    Survey survey() throws IOException;

    /** What the user should know of how the file is read. */
    List<String> remarks();

    /** How the times lie, where the table's time column comes from the file. */
    Timeline timeline(Mapping mapping, Mapping.FromFile feed) throws IOException;

    /** Says that the next reading is likely the last. */
    default void expectLastReading(Survey survey) {}

    /** Gives all rows to a sink, and returns how many. If {@code backwards}, the file's last row comes first. */
    long read(Mapping mapping, boolean backwards, IntFunction<SymbolTable> symbols, Consumer<Parsed> sink)
            throws IOException;

    /** Where one row is, or two are, for a message. */
    String place(List<Long> lines);
}
