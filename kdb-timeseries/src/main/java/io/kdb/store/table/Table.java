package io.kdb.store.table;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One version of a table. Immutable, safe for any number of threads, and valid while its snapshot is open. */
public final class Table {
    private final TableDefinition definition;
    private final long lastCommit;
    private final Partitions contents;
    private final int[] symbolCounts;
    private final PendingChanges pendingChanges;

    private Table(
            TableDefinition definition,
            long lastCommit,
            Partitions contents,
            int[] symbolCounts,
            PendingChanges pendingChanges) {
        this.definition = definition;
        this.lastCommit = lastCommit;
        this.contents = contents;
        this.symbolCounts = symbolCounts;
        this.pendingChanges = pendingChanges;
    }

    public static Table empty(TableDefinition definition, long commit) {
        int[] symbolCounts = new int[definition.schema().columns().size()];
        return new Table(definition, commit, Partitions.NONE, symbolCounts, PendingChanges.NONE);
    }

    public int id() {
        return definition.id();
    }

    public TableSchema schema() {
        return definition.schema();
    }

    /** The commit that created the table or last wrote to it; for a derived table, the one it last caught up with. */
    public long lastCommit() {
        return lastCommit;
    }

    public long rowCount() {
        return contents.rows();
    }

    public long diskBytes() {
        return contents.diskBytes();
    }

    /** The dictionary of a SYMBOL column. It may hold texts that no row of this version has. */
    public SymbolTable symbols(int column) {
        return definition.symbols(column);
    }

    /** The ids of the tables that this one is derived from; empty for an ordinary table. */
    public List<Integer> sources() {
        return definition.sources();
    }

    /** The changes to its sources that a derived table has yet to take in, oldest first. */
    public List<Change> pending() {
        return pendingChanges.list();
    }

    /** The partitions that may hold rows in {@code [from, to]}, in time order. */
    public List<PartitionInfo> partitions(long from, long to) {
        List<PartitionInfo> found = new ArrayList<>();
        for (Partition partition : between(from, to)) {
            PartitionInfo info = partition.info();
            if (info.rows() > 0 && info.minTime() <= to && info.maxTime() >= from) {
                found.add(info);
            }
        }
        return found;
    }

    /** Whether a file of a partition is missing or damaged. It reads them all. */
    public boolean isDamaged(PartitionInfo partition) {
        return contents.at(partition.start()).segments().stream()
                .anyMatch(part -> part.segment().isDamaged());
    }

    /** The starts of the partitions whose rows may differ from those in another version of this table. */
    @SuppressWarnings("ReferenceEquality") // Versions share the partitions that have not changed.
    public long[] partitionsChangedSince(Table earlier) {
        return contents == earlier.contents
                ? new long[0]
                : Stream.concat(contents.all().stream(), earlier.contents.all().stream())
                        .mapToLong(Partition::start)
                        .filter(start -> contents.at(start) != earlier.contents.at(start))
                        .distinct()
                        .toArray();
    }

    /** Reads partitions in time order, and the rows of each in any order. */
    public BatchCursor scan(ScanSpec spec) {
        return new TableCursor(definition, between(spec.from(), spec.to()), spec);
    }

    /** Reads a small superset of each key's last row within the bounds, in any order. Value ranges are ignored. */
    public BatchCursor scanLatest(ScanSpec spec) {
        definition.requireTexts(spec.columns());
        return new LatestCursor(this, between(spec.from(), spec.to()), spec);
    }

    /** An id that no column of this table has ever had. */
    public int nextColumnId() {
        return definition.history().nextColumnId();
    }

    /** This table as it would be under another schema. No segment changes. */
    public Table altered(TableSchema changed) {
        return altered(definition.altered(changed));
    }

    List<Partition> between(long from, long to) {
        return from > to ? List.of() : contents.between(schema().partitioning().floor(from), to);
    }

    // The rest is for the store itself.

    public TableDefinition definition() {
        return definition;
    }

    /** This table under a definition that {@link TableDefinition#altered} made from its own. */
    public Table altered(TableDefinition altered) {
        return Alteration.apply(this, altered);
    }

    /** The {@link #symbolCount(int)} of a column of another definition of this table. A new one has just its initial value. */
    public int symbolCount(TableDefinition other, int column) {
        ColumnSchema wanted = other.schema().columns().get(column);
        if (!wanted.type().equals(DataType.SYMBOL)) {
            return 0;
        }
        int own = schema().indexOfId(wanted.id());
        return own == TableSchema.NO_COLUMN ? other.symbols(column).find((String) wanted.initial()) : symbolCount(own);
    }

    public Partitions contents() {
        return contents;
    }

    /** How many texts of a column's dictionary have been committed. They have the codes from 1 to this. */
    public int symbolCount(int column) {
        return symbolCounts[column];
    }

    public PendingChanges pendingChanges() {
        return pendingChanges;
    }

    public Table withLastCommit(long commit) {
        return new Table(definition, commit, contents, symbolCounts, pendingChanges);
    }

    public Table withContents(Partitions changed) {
        return new Table(definition, lastCommit, changed, symbolCounts, pendingChanges);
    }

    public Table withPending(PendingChanges changed) {
        return new Table(definition, lastCommit, contents, symbolCounts, changed);
    }

    Table withDefinition(TableDefinition changed, int[] counts) {
        return new Table(changed, lastCommit, contents, counts, pendingChanges);
    }

    /** Commits the next texts of a dictionary, and adds those that it does not hold yet. */
    public Table withSymbols(int column, List<String> texts) {
        texts.forEach(symbols(column)::add);
        return plusSymbolCount(column, texts.size());
    }

    /** Commits the next texts of a dictionary, which could not be read. */
    public Table withLostSymbols(int column, int count, Supplier<RuntimeException> failure) {
        symbols(column).lose(count, failure);
        return plusSymbolCount(column, count);
    }

    private Table plusSymbolCount(int column, int more) {
        int[] counts = symbolCounts.clone();
        counts[column] += more;
        return new Table(definition, lastCommit, contents, counts, pendingChanges);
    }
}
