package io.kdb.sql.write;

import io.kdb.sql.constraint.ForeignKey;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way by which statements, appenders and imports change the rows of a table, and so the place for whatever must
 * hold of every row. One serves one statement, which must {@link #finish} it: until then rows may wait to be checked.
 * After a failure the transaction must be rolled back.
 *
 * <p>A row's <i>identity</i> is as {@link Destination} describes it. Its <i>key</i> is the columns of the primary key or
 * the DEDUP keys, of which there may be none.
 */
public final class TableWriter {
    private static final int IDENTITY = Destination.IDENTITY_WIDTH;

    /** The transaction spills between batches, so one of a very wide table must not be large by itself. */
    private static final int MOST_CELLS = 1 << 19;

    private final Destination destination;
    private final Transaction transaction;
    private final FunctionContext functions;
    private final Runnable checkCancelled;
    private final RowRules rules;
    private final List<Integer> key;
    private final Map<ForeignKey, ParentCheck> parents = new LinkedHashMap<>();
    private final MovedKeys moved;
    private OnConflict onConflict = OnConflict.Plain.AS_DECLARED;
    private @Nullable KeyedInsert keyed;
    private @Nullable VacatedKeys vacated;

    /** The table may exist only in the transaction so far. */
    public TableWriter(
            Transaction transaction,
            int tableId,
            TableSchema schema,
            FunctionContext functions,
            Runnable checkCancelled) {
        TableConstraints constraints = TableConstraints.of(schema);
        this.transaction = transaction;
        this.functions = functions;
        this.checkCancelled = checkCancelled;
        destination = new Destination(transaction, tableId, constraints);
        rules = new RowRules(constraints, functions);
        key = constraints.key();
        moved = new MovedKeys(destination);
        constraints.foreignKeys().forEach(each -> parents.put(each, new ParentCheck(destination, each)));
    }

    /** The table of that name, if its rows may be changed. */
    public static Table target(Snapshot snapshot, Name name) {
        Table table = snapshot.table(name.text());
        if (table == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "table '" + name + "' does not exist");
        }
        if (MaterializedViews.isView(table)) {
            String view = table.schema().name();
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'" + view
                            + "' is a materialized view: its rows come from its query. Change the rows of its table instead, or run REFRESH MATERIALIZED VIEW "
                            + view);
        }
        return table;
    }

    /** Sets what the rows to come do when their key is taken. */
    public void onConflict(OnConflict action) {
        onConflict = action;
    }

    /** Adds rows that have all the table's columns. */
    public void insert(Batch rows) {
        int mostRows = Math.max(1, MOST_CELLS / rows.columns().length);
        if (rows.size() <= mostRows) {
            insertPiece(rows);
            return;
        }
        for (int from = 0; from < rows.size(); from += mostRows) {
            insertPiece(Rows.slice(rows, from, Math.min(mostRows, rows.size() - from)));
        }
    }

    private void insertPiece(Batch rows) {
        checkCancelled.run();
        Batch complete = rules.apply(rows);
        if (key.isEmpty()) {
            append(complete);
            return;
        }
        if (keyed == null) {
            keyed = new KeyedInsert(destination, this, onConflict);
            transaction.require(new CommitCheck.KeysFree(destination.id()));
        }
        keyed.add(complete);
    }

    /** Replaces rows. Each has the old row's identity, all the new row's columns, and the old row's key. */
    public void update(Batch changes) {
        checkParents(change(changes), _ -> true);
    }

    /** Removes rows. Each has its identity and its key. */
    public void delete(Batch rows) {
        checkCancelled.run();
        transaction.delete(destination.id(), Rows.columns(rows, 0, IDENTITY));
        if (!key.isEmpty()) {
            vacated().addDeleted(Rows.columnsFrom(rows, IDENTITY));
        }
    }

    /** Removes the rows between two times, both included, whose values in some columns are wanted. Returns how many. */
    public long deleteBetween(long from, long to, List<Integer> tested, Predicate<List<@Nullable Object>> wanted) {
        List<Integer> deleted = destination.identityAnd(key);
        int[] columns = Stream.concat(deleted.stream(), tested.stream())
                .mapToInt(Integer::intValue)
                .toArray();
        long count = 0;
        try (BatchCursor found =
                destination.current().scan(ScanSpec.all(columns).between(from, to))) {
            for (Batch batch = found.next(); batch != null; batch = found.next()) {
                Batch values = KeySet.flat(Rows.columnsFrom(batch, deleted.size()));
                Batch rows =
                        Rows.filter(Rows.columns(batch, 0, deleted.size()), row -> wanted.test(values.values(row)));
                delete(rows);
                count += rows.size();
            }
        }
        return count;
    }

    /** Writes and checks what was waiting, and applies the actions of foreign keys. */
    public void finish() {
        List<Cascade.Vacated> removed = finishTable();
        if (!removed.isEmpty()) {
            new Cascade(transaction, functions, checkCancelled, removed).run();
        }
    }

    /** How many of the rows that were given ON CONFLICT has left out. */
    public long skippedRows() {
        return keyed == null ? 0 : keyed.skippedRows();
    }

    Destination destination() {
        return destination;
    }

    /** Finishes all that concerns this table alone, and returns the keys that other rows may refer to in vain. */
    List<Cascade.Vacated> finishTable() {
        if (keyed != null) {
            keyed.flush();
        }
        moved.check();
        parents.values().forEach(ParentCheck::finish);
        return vacated == null ? List.of() : vacated.all();
    }

    /** Adds complete rows whose keys are free. */
    void append(Batch rows) {
        destination.append(rows);
        checkParents(rows, _ -> true);
    }

    /** Replaces rows by complete ones with the same keys. */
    void replace(Batch identities, Batch rows) {
        destination.replace(identities, rows);
        checkParents(rows, _ -> true);
    }

    /** Clears some columns of rows that have their identity and all columns. */
    void setNull(Batch found, List<Integer> columns) {
        Vector[] cleared = found.columns().clone();
        for (int column : columns) {
            cleared[IDENTITY + column] =
                    new ConstantVector(destination.schema().types().get(column), null);
        }
        Batch oldKeys = Rows.columns(Rows.columnsFrom(found, IDENTITY), key);
        Batch rows = change(Rows.beside(new Batch(found.size(), cleared), oldKeys));
        // Any other foreign key is as it was, though it may be waiting for its own SET NULL.
        checkParents(rows, each -> each.columns().stream().anyMatch(destination.constraints()::isGenerated));
    }

    /** Replaces rows as {@link #update} takes them, and returns the new ones. */
    private Batch change(Batch changes) {
        checkCancelled.run();
        int end = IDENTITY + destination.schema().columns().size();
        Batch rows = rules.apply(Rows.columns(changes, IDENTITY, end));
        destination.replace(Rows.columns(changes, 0, IDENTITY), rows);
        if (!key.isEmpty()) {
            noteMoves(KeySet.flat(Rows.columnsFrom(changes, end)), KeySet.flat(Rows.columns(rows, key)));
        }
        return rows;
    }

    private void noteMoves(Batch oldKeys, Batch newKeys) {
        int[] rows = IntStream.range(0, oldKeys.size())
                .filter(row -> !KeySet.same(oldKeys, row, newKeys, row))
                .toArray();
        if (rows.length > 0) {
            transaction.require(new CommitCheck.KeysFree(destination.id()));
            moved.add(Rows.pick(newKeys, rows));
            vacated().addChanged(Rows.pick(oldKeys, rows));
        }
    }

    private void checkParents(Batch rows, Predicate<ForeignKey> wanted) {
        parents.forEach((foreignKey, check) -> {
            if (wanted.test(foreignKey)) {
                transaction.require(new CommitCheck.ParentsRemain(destination.id()));
                check.add(rows);
            }
        });
    }

    private VacatedKeys vacated() {
        if (vacated == null) {
            vacated = new VacatedKeys(destination);
        }
        return vacated;
    }
}
