package io.kdb.sql.session;

import io.kdb.sql.bind.Binder;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Table;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. Each is bound to a plan, whose rows stream into a {@link TableWriter}. */
final class WriteStatements {
    private WriteStatements() {}

    static Reply run(WriteStatement statement, Execution execution) {
        Supplier<Reply> attempt = () -> attempt(statement, execution);
        return statement instanceof WriteStatement.Insert
                ? Contention.retry(execution, attempt)
                : execution.engine().contention().takeTurns(statement.table(), execution, attempt);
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

    private static Reply attempt(WriteStatement statement, Execution execution) {
        BoundWrite write = execution.bind(binder -> bind(statement, binder, execution));
        TableWriter writer = new TableWriter(execution.transaction(), write.table());
        BatchCursor rows = execution.run(write.rows());
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            execution.checkCancelled();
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
        return execution.message(write.action().message(count));
    }

    private static @Nullable String textOf(@Nullable Name alias) {
        return alias == null ? null : alias.text();
    }
}
