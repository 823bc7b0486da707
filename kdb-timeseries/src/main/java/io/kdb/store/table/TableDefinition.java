package io.kdb.store.table;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.TableSchema;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all versions of a table share: its shape, and the dictionaries and the arrival counter, which only grow. */
public final class TableDefinition {
    private final int id;
    private final TableSchema schema;
    private final List<Integer> sources;
    private final @Nullable SymbolTable[] dictionaries;
    private final AtomicLong nextArrival = new AtomicLong();

    /** A table with sources is derived from them. */
    public TableDefinition(int id, TableSchema schema, List<Integer> sources) {
        this.id = id;
        this.schema = schema;
        this.sources = List.copyOf(sources);
        dictionaries = new SymbolTable[schema.columns().size()];
        for (int column = 0; column < dictionaries.length; column++) {
            if (schema.columns().get(column).type().equals(DataType.SYMBOL)) {
                dictionaries[column] = new SymbolTable();
            }
        }
    }

    public int id() {
        return id;
    }

    public TableSchema schema() {
        return schema;
    }

    public RowLayout layout() {
        return new RowLayout(schema, this::symbols);
    }

    public List<Integer> sources() {
        return sources;
    }

    public boolean isDerived() {
        return !sources.isEmpty();
    }

    /** The dictionary of a SYMBOL column. */
    public SymbolTable symbols(int column) {
        return Objects.requireNonNull(dictionaries[column], "not a SYMBOL column");
    }

    /** The texts of a column's dictionary with the codes in {@code (after, last]}. */
    public List<String> texts(int column, int after, int last) {
        return IntStream.rangeClosed(after + 1, last)
                .mapToObj(code -> Objects.requireNonNull(symbols(column).text(code)))
                .toList();
    }

    /** Takes some arrival numbers, and returns the first. */
    public long reserveArrivals(int count) {
        return nextArrival.getAndAdd(count);
    }

    public long nextArrival() {
        return nextArrival.get();
    }

    /** Notes that the arrival numbers below the given one have been used. */
    public void skipArrivalsTo(long next) {
        nextArrival.accumulateAndGet(next, Math::max);
    }
}
