package io.kdb.sql.session;

import io.kdb.sql.constraint.Declarations;
import io.kdb.sql.constraint.Reference;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.Transaction;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.List;

/** The statements that create, change and remove tables. */
final class TableStatements {
    private TableStatements() {}

    static Reply run(TableStatement statement, Execution execution) {
        return Contention.retry(execution, () -> switch (statement) {
            case TableStatement.CreateTable create -> create(create, execution);
            case TableStatement.DropTable drop -> drop(drop, execution);
            case TableStatement.CreateTableAs _ -> throw Failures.unsupported(null, "CREATE TABLE AS");
            case TableStatement.Truncate truncate -> {
                TableWriter.target(execution.snapshot(), truncate.table());
                throw Failures.unsupported(null, "TRUNCATE");
            }
            case TableStatement.RenameTable _,
                    TableStatement.AddColumn _,
                    TableStatement.DropColumn _,
                    TableStatement.RenameColumn _,
                    TableStatement.DropPartitionList _,
                    TableStatement.DropPartitionWhere _,
                    TableStatement.SetTtl _,
                    TableStatement.SetKey _ -> throw Failures.unsupported(null, "altering a table");
        });
    }

    private static Reply create(TableStatement.CreateTable create, Execution execution) {
        TableSchema schema = TableDefinition.schemaOf(create);
        Transaction transaction = execution.transaction();
        Table existing = transaction.snapshot().table(schema.name());
        if (existing != null) {
            String name = existing.schema().name();
            if (MaterializedViews.isView(existing)) {
                throw new SqlException(
                        SqlState.DUPLICATE_TABLE, "a materialized view named '" + name + "' already exists");
            }
            String exists = "table '" + name + "' already exists";
            if (create.ifNotExists()) {
                return execution.message(exists);
            }
            throw new SqlException(SqlState.DUPLICATE_TABLE, exists);
        }
        transaction.createTable(Declarations.ofTable(schema, create, transaction.snapshot(), execution.functions()));
        execution.commit();
        return execution.message("table '" + schema.name() + "' created");
    }

    private static Reply drop(TableStatement.DropTable drop, Execution execution) {
        Transaction transaction = execution.transaction();
        Table table = transaction.snapshot().table(drop.table().text());
        if (table == null) {
            SqlException missing = Failures.noSuchTable(drop.table());
            if (drop.ifExists()) {
                return execution.message(missing.reason());
            }
            throw missing;
        }
        String name = table.schema().name();
        if (MaterializedViews.isView(table)) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'" + name + "' is a materialized view; use DROP MATERIALIZED VIEW " + name);
        }
        List<String> dependents = execution.engine().views().dependents(transaction.snapshot(), table);
        if (!dependents.isEmpty()) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "table '" + name + "' cannot be dropped while a materialized view reads it; first drop '"
                            + String.join("', '", dependents) + "'");
        }
        Reference.requireNone(table, transaction.snapshot(), "be dropped");
        transaction.dropTable(table.id());
        execution.commit();
        return execution.message("table '" + name + "' dropped");
    }
}
