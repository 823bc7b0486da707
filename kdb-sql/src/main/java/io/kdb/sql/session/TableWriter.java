package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.Arrays;

/**
 * The one way by which statements and appenders change the rows of a table, and so the place for whatever must hold of
 * every row.
 *
 * <p>A row's <i>identity</i> is three columns: its clock value, its key (any constant in a table without one) and its
 * arrival number.
 */
final class TableWriter {
    private static final int[] IDENTITY = {0, 1, 2};
    private static final int ARRIVAL = 2;

    private final Transaction transaction;
    private final int tableId;
    private final TableSchema schema;

    TableWriter(Transaction transaction, Table table) {
        this(transaction, table.id(), table.schema());
    }

    /** For a table that may exist only in the transaction so far. */
    TableWriter(Transaction transaction, int tableId, TableSchema schema) {
        this.transaction = transaction;
        this.tableId = tableId;
        this.schema = schema;
    }

    /** The table of that name, if its rows may be changed. */
    static Table target(Snapshot snapshot, Name name) {
        Table table = snapshot.table(name.text());
        if (table == null) {
            throw Failures.noSuchTable(name);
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

    /** Adds rows that have all the table's columns. */
    void insert(Batch rows) {
        checkTimes(rows);
        transaction.append(tableId, rows);
    }

    /** Replaces rows. Each has the old row's identity, then all the new row's columns. */
    void update(Batch changes) {
        Batch rows = new Batch(
                changes.size(), Arrays.copyOfRange(changes.columns(), IDENTITY.length, changes.columns().length));
        checkTimes(rows);
        transaction.delete(tableId, changes.project(IDENTITY));
        transaction.replace(tableId, rows, changes.column(ARRIVAL));
    }

    /** Removes the rows with these identities. */
    void delete(Batch identities) {
        transaction.delete(tableId, identities);
    }

    private void checkTimes(Batch rows) {
        if (!schema.isTimeSeries()) {
            return;
        }
        boolean[] nulls = rows.column(schema.timeColumn()).longs(rows.size()).nulls();
        for (int row = 0; nulls != null && row < rows.size(); row++) {
            if (nulls[row]) {
                throw nullTime(schema);
            }
        }
    }

    static SqlException nullTime(TableSchema schema) {
        return new SqlException(
                SqlState.NOT_NULL_VIOLATION,
                "column '" + schema.columns().get(schema.timeColumn()).name()
                        + "' cannot be NULL: it is the time column of table '" + schema.name() + "'");
    }
}
