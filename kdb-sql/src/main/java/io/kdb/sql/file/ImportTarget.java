package io.kdb.sql.file;

import io.kdb.store.column.Batch;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The table that an import writes to, inside a transaction that its caller commits. One thread makes all calls. */
public interface ImportTarget {
    /** The table's schema, or null if it does not exist. */
    @Nullable
    TableSchema find();

    default TableLimits limits() {
        return TableLimits.DEFAULT;
    }

    void create(TableSchema schema);

    /** Says that the file has no values for a column of an existing table, so that it is to take its default. */
    default void omit(TableSchema schema, int column) {}

    /** The dictionary in whose codes a SYMBOL column's rows should come. */
    SymbolTable symbols(int column);

    /** Takes the next rows of the file, with all the table's columns. The batch is valid only during the call. */
    void append(Batch rows);

    /** Checks the rows that have waited for it, after the last {@link #append}. */
    default void finish() {}

    /** Deletes the rows between two times, both included, whose values in some columns are wanted. Returns how many. */
    long delete(long from, long to, List<Integer> columns, Predicate<List<@Nullable Object>> wanted);

    /** Discards all that was done, after which {@link #find} comes again. */
    void startOver();
}
