package io.kdb.sql.session;

import io.kdb.sql.bind.Binder;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.write.OnConflict;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. Each is bound to a plan, whose rows stream into a {@link TableWriter}. */
final class WriteStatements {
    private WriteStatements() {}

    static Reply run(WriteStatement statement, Execution execution) {
        Supplier<Reply> attempt = () -> attempt(statement, execution);
        if (execution.isInBlock()) {
            return attempt.get();
        }
        return statement instanceof WriteStatement.Insert && !hasKeys(statement.table(), execution)
                ? Contention.retry(execution, attempt)
                : execution
                        .engine()
                        .contention()
                        .takeTurns(List.of(statement.table().text()), execution, attempt);
    }

    static BoundWrite bind(WriteStatement statement, Binder binder, Execution execution) {
        Table table = TableWriter.target(execution.transaction().snapshot(), statement.table());
        TargetColumns columns = new TargetColumns(table.schema(), execution.functions());
        return switch (statement) {
            case WriteStatement.Insert insert ->
                new BoundWrite(BoundWrite.Action.INSERT, table, InsertPlans.of(insert, columns, binder));
            case WriteStatement.Update update ->
                new BoundWrite(
                        BoundWrite.Action.UPDATE,
                        table,
                        ChangePlans.update(update, columns, binder.scope(table, textOf(update.alias()))));
            case WriteStatement.Delete delete ->
                new BoundWrite(
                        BoundWrite.Action.DELETE,
                        table,
                        ChangePlans.delete(delete, binder.scope(table, textOf(delete.alias()))));
        };
    }

    static OnConflict onConflict(WriteStatement statement, BoundWrite write, Execution execution) {
        return OnConflict.bind(
                statement instanceof WriteStatement.Insert insert ? insert.onConflict() : null,
                new TargetColumns(write.table().schema(), execution.functions()),
                execution.parameters());
    }

    private static Reply attempt(WriteStatement statement, Execution execution) {
        BoundWrite write = execution.bind(binder -> bind(statement, binder, execution));
        TableWriter writer = execution.writer(write.table().id(), write.table().schema());
        writer.onConflict(onConflict(statement, write, execution));
        BatchCursor rows = execution.run(write.rows());
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            switch (write.action()) {
                case INSERT -> writer.insert(batch);
                case UPDATE -> writer.update(batch);
                case DELETE -> writer.delete(batch);
            }
            count += batch.size();
        }
        if (count > 0) {
            execution.commit();
        }
        long written = count - writer.skippedRows();
        return execution.message(write.action().message(written), written);
    }

    private static boolean hasKeys(Name name, Execution execution) {
        try (Snapshot snapshot = execution.engine().store().snapshot()) {
            Table table = snapshot.table(name.text());
            return table != null && TableConstraints.of(table.schema()).hasKeys();
        }
    }

    private static @Nullable String textOf(@Nullable Name alias) {
        return alias == null ? null : alias.text();
    }
}
