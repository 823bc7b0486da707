package io.kdb.store.table;

import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the versions of a table share until it is altered: its shape, and the dictionaries and the arrival counter, which only grow. */
public final class TableDefinition {
    /**
     * An attribute for a table that has sources, and so a list of pending changes, but is ordinary in all else: its rows
     * are logged, and no TRUNCATE of a source takes them.
     */
    public static final String LOGGED = "logged";

    private final int id;
    private final TableSchema schema;
    private final List<Integer> sources;
    private final @Nullable SymbolTable[] dictionaries;
    private final AtomicLong nextArrival;
    private final History history;

    /**
     * What earlier schemas of the table have left in its files.
     *
     * @param nextColumnId more than the id of any column that there has been
     * @param firstClusteredSegment a segment with a lower id may be sorted by another key than today's
     */
    public record History(int nextColumnId, long firstClusteredSegment) {
        public static History startingWith(TableSchema schema) {
            return new History(
                    schema.columns().stream().mapToInt(ColumnSchema::id).max().orElse(-1) + 1, 0);
        }
    }

    /** A table with sources is derived from them. */
    public TableDefinition(int id, TableSchema schema, List<Integer> sources) {
        this(id, schema, sources, History.startingWith(schema));
    }

    public TableDefinition(int id, TableSchema schema, List<Integer> sources, History history) {
        this(id, schema, sources, history, new AtomicLong());
    }

    private TableDefinition(
            int id, TableSchema schema, List<Integer> sources, History history, AtomicLong nextArrival) {
        this.id = id;
        this.history = history;
        this.nextArrival = nextArrival;
        this.schema = schema;
        this.sources = List.copyOf(sources);
        dictionaries = new SymbolTable[schema.columns().size()];
        for (int column = 0; column < dictionaries.length; column++) {
            if (schema.columns().get(column).type().equals(DataType.SYMBOL)) {
                dictionaries[column] = new SymbolTable();
            }
        }
    }

    /** The table under another schema. It shares the arrival counter, and the dictionaries of the columns that stay. */
    public TableDefinition altered(TableSchema changed) {
        return altered(changed, history.firstClusteredSegment());
    }

    /** The derived table under another schema, and with other sources. */
    public TableDefinition altered(TableSchema changed, List<Integer> otherSources) {
        return altered(changed, otherSources, history.firstClusteredSegment());
    }

    TableDefinition altered(TableSchema changed, long firstClusteredSegment) {
        return altered(changed, sources, firstClusteredSegment);
    }

    private TableDefinition altered(TableSchema changed, List<Integer> otherSources, long firstClusteredSegment) {
        int nextColumnId =
                Math.max(history.nextColumnId(), History.startingWith(changed).nextColumnId());
        TableDefinition next = new TableDefinition(
                id, changed, otherSources, new History(nextColumnId, firstClusteredSegment), nextArrival);
        for (int column = 0; column < next.dictionaries.length; column++) {
            int old = schema.indexOfId(changed.columns().get(column).id());
            if (old != TableSchema.NO_COLUMN) {
                next.dictionaries[column] = dictionaries[old];
            } else if (next.dictionaries[column] != null) {
                next.symbols(column)
                        .intern((String) changed.columns().get(column).initial());
            }
        }
        return next;
    }

    public History history() {
        return history;
    }

    /** Whether a segment is known to be sorted by the key that the table has now. */
    public boolean isClustered(SegmentPart segment) {
        return segment.id() >= history.firstClusteredSegment();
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

    /** Whether its rows stay out of the log, because they can be computed again from its sources. */
    public boolean isDerived() {
        return !sources.isEmpty() && !schema.attributes().containsKey(LOGGED);
    }

    /** The dictionary of a SYMBOL column. */
    public SymbolTable symbols(int column) {
        return Objects.requireNonNull(dictionaries[column], "not a SYMBOL column");
    }

    /** Fails a read of a column whose dictionary is damaged at its start, and not halfway through a row of its result. */
    void requireTexts(int[] columns) {
        for (int column : columns) {
            if (column != ScanSpec.ARRIVAL && dictionaries[column] instanceof SymbolTable symbols) {
                symbols.requireAllTexts();
            }
        }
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
