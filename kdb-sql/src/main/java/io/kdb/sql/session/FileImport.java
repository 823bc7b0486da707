package io.kdb.sql.session;

import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.file.FileLoad;
import io.kdb.sql.file.ImportTarget;
import io.kdb.sql.file.LoadOptions;
import io.kdb.sql.file.source.Source;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Joins the reading of a file to a table: one file is one commit, and its rows go the way that all rows go. */
public final class FileImport implements ImportTarget {
    private static final int PREVIEW_ROWS = 20;

    private final Execution execution;
    private final Name name;
    private final boolean dryRun;

    /** Where the import began, in a transaction that has more in it. */
    private final Transaction.@Nullable Savepoint start;

    private int tableId;
    private @Nullable Batch preview;
    private @Nullable TableWriter writer;
    private final Map<Integer, Evaluator> defaults = new HashMap<>();

    /** Whether rows go to the writer. A dry run needs it only to find out whether they break a constraint. */
    private boolean writes;

    private FileImport(Execution execution, Name name, boolean dryRun) {
        this.execution = execution;
        this.name = name;
        this.dryRun = dryRun;
        start = execution.isInBlock() ? execution.transaction().savepoint() : null;
    }

    static FileLoad.Outcome run(Execution execution, Source source, LoadOptions options, boolean dryRun) {
        if (options.table().isBlank()) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "the table needs a name");
        }
        source.reportingTo(_ -> execution.checkCancelled());
        FileImport target = new FileImport(execution, Name.of(options.table()), dryRun);
        FileLoad.Outcome outcome = FileLoad.run(
                source, options, target, execution.engine().options().threads());
        if (!dryRun) {
            execution.commit();
            return outcome;
        }
        Batch preview = target.preview;
        target.startOver();
        return preview == null ? outcome : outcome.withPreview(preview);
    }

    /** The type that a column declared with this text would have. */
    public static DataType columnType(String text) {
        try {
            return TableDefinition.storedType(Parser.type(text));
        } catch (SqlException e) {
            throw new SqlException(e.state(), "'" + text + "' is no column type: " + e.reason()).causedBy(e);
        }
    }

    @Override
    public @Nullable TableSchema find() {
        Transaction transaction = execution.transaction();
        if (transaction.snapshot().table(name.text()) == null) {
            return null;
        }
        Table table = TableWriter.target(transaction.snapshot(), name);
        open(table.id(), table.schema());
        return table.schema();
    }

    @Override
    public TableLimits limits() {
        return execution.engine().store().tableLimits();
    }

    @Override
    public void create(TableSchema schema) {
        open(execution.transaction().createTable(schema), schema);
    }

    @Override
    public SymbolTable symbols(int column) {
        return dryRun ? new SymbolTable() : execution.transaction().symbols(tableId, column);
    }

    @Override
    public void append(Batch rows) {
        execution.checkCancelled();
        Vector[] columns = rows.columns().clone();
        defaults.forEach((column, value) -> columns[column] = value.evaluate(rows));
        Batch filled = new Batch(rows.size(), columns);
        if (dryRun && preview == null) {
            preview = filled.slice(0, Math.min(rows.size(), PREVIEW_ROWS), VectorBuffer.forColumns(columns.length));
        }
        if (writes) {
            Objects.requireNonNull(writer).insert(filled);
        }
    }

    @Override
    public void finish() {
        Objects.requireNonNull(writer).finish();
    }

    @Override
    public void omit(TableSchema schema, int column) {
        Expr value = new TargetColumns(schema, execution.functions()).defaultOf(column);
        defaults.put(column, Evaluators.compile(value, List.of()));
    }

    @Override
    public long delete(long from, long to, List<Integer> columns, Predicate<List<@Nullable Object>> wanted) {
        TableWriter deleter = Objects.requireNonNull(writer);
        long count = deleter.deleteBetween(from, to, columns, wanted);
        deleter.finish();
        execution.transaction().step();
        // The new rows get a writer of their own, as an INSERT after a DELETE does.
        find();
        return count;
    }

    @Override
    public void startOver() {
        defaults.clear();
        preview = null;
        if (start == null) {
            execution.startOver();
        } else {
            execution.transaction().rollBackTo(start);
        }
    }

    private void open(int id, TableSchema schema) {
        tableId = id;
        writer = execution.writer(id, schema);
        writes = !dryRun || !schema.attributes().isEmpty();
    }
}
