package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.constraint.Declarations;
import io.kdb.sql.constraint.Reference;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.view.Dependencies;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.write.CommitCheck;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The statements that create, change and remove tables. */
final class TableStatements {
    private TableStatements() {}

    static Reply run(TableStatement statement, Execution execution) {
        return Contention.retry(execution, () -> switch (statement) {
            case TableStatement.CreateTable create -> create(create, execution);
            case TableStatement.DropTable drop -> drop(drop, execution);
            case TableStatement.CreateTableAs create -> createAs(create, execution);
            case TableStatement.CreateIndex create -> skipIndex(create, execution);
            case TableStatement.Truncate _ ->
                change(statement, execution, table -> PartitionStatements.truncate(table, execution));
            case TableStatement.DropPartitionList drop ->
                change(drop, execution, table -> PartitionStatements.dropList(table, drop.partitions(), execution));
            case TableStatement.DropPartitionWhere drop ->
                change(drop, execution, table -> PartitionStatements.dropWhere(table, drop.condition(), execution));
            case TableStatement.SetTtl set ->
                change(set, execution, table -> PartitionStatements.setTtl(table, set.ttl(), execution));
            case TableStatement.RenameTable rename -> alter(rename, execution, table -> table.rename(rename.newName()));
            case TableStatement.AddColumn add -> alter(add, execution, table -> table.addColumn(add));
            case TableStatement.DropColumn drop -> alter(drop, execution, table -> table.dropColumn(drop));
            case TableStatement.RenameColumn rename ->
                alter(rename, execution, table -> table.renameColumn(rename.column(), rename.newName()));
            case TableStatement.SetKey set -> alter(set, execution, table -> table.setKey(set.column()));
        });
    }

    static void requireFreeName(Name name, Snapshot snapshot) {
        if (SavedView.find(snapshot, name.text()) instanceof SavedView view) {
            throw new SqlException(SqlState.DUPLICATE_TABLE, "a view named '" + view.name() + "' already exists");
        }
        Table existing = snapshot.table(name.text());
        if (existing != null) {
            String holder = MaterializedViews.isView(existing) ? "a materialized view named" : "table";
            throw new SqlException(
                    SqlState.DUPLICATE_TABLE, holder + " '" + existing.schema().name() + "' already exists");
        }
    }

    private static Reply create(TableStatement.CreateTable create, Execution execution) {
        TableSchema schema = bareSchema(create, execution);
        Transaction transaction = execution.transaction();
        Reply kept = keepExisting(create.table(), create.ifNotExists(), execution);
        if (kept != null) {
            return kept;
        }
        transaction.require(new CommitCheck.ParentsExist());
        transaction.createTable(Declarations.ofTable(schema, create, transaction.snapshot(), execution.functions()));
        execution.commit();
        return execution.message("table '" + schema.name() + "' created");
    }

    private static TableSchema bareSchema(TableStatement.CreateTable create, Execution execution) {
        execution
                .engine()
                .store()
                .tableLimits()
                .checkColumns(create.table().text(), create.columns().size());
        return TableDefinition.schemaOf(create);
    }

    /** The table and its rows are one commit. */
    private static Reply createAs(TableStatement.CreateTableAs statement, Execution execution) {
        BoundQuery query = execution.bind(binder -> {
            execution.transaction();
            return binder.bind(statement.query());
        });
        Reply kept = keepExisting(statement.table(), statement.ifNotExists(), execution);
        if (kept != null) {
            return kept;
        }
        Transaction transaction = execution.transaction();
        TableStatement.CreateTable create = TableDefinition.of(statement, query);
        TableSchema schema = Declarations.ofTable(
                bareSchema(create, execution), create, transaction.snapshot(), execution.functions());
        TargetColumns columns = new TargetColumns(schema, execution.functions());
        List<Assignment> values = new ArrayList<>();
        for (Variable output : query.plan().outputs()) {
            values.add(columns.output(values.size(), columns.assign(values.size(), output, null)));
        }
        TableWriter writer = execution.writer(transaction.createTable(schema), schema);
        BatchCursor rows = execution.run(new Plan.Project(query.plan(), values));
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            writer.insert(batch);
            count += batch.size();
        }
        execution.commit();
        return execution.message("table '" + schema.name() + "' created with " + count + " row(s)", count);
    }

    private static Reply skipIndex(TableStatement.CreateIndex create, Execution execution) {
        TableSchema schema =
                TableWriter.target(execution.snapshot(), create.table()).schema();
        create.columns().forEach(column -> TargetColumns.indexOf(schema.name(), schema.columns(), column));
        execution.notice(
                "KDB has no secondary indexes: scans skip data by time, by the table's KEY and by each block's range of values");
        return execution.message("index '" + create.index() + "' was not built");
    }

    /** The reply to IF NOT EXISTS for a table that does exist. Without a reply, the name is free. */
    private static @Nullable Reply keepExisting(Name name, boolean ifNotExists, Execution execution) {
        Table existing = execution.snapshot().table(name.text());
        if (ifNotExists && existing != null && !MaterializedViews.isView(existing)) {
            return execution.message(
                    execution.kept("table '" + existing.schema().name() + "' already exists"));
        }
        requireFreeName(name, execution.snapshot());
        return null;
    }

    private static Reply alter(TableStatement statement, Execution execution, Function<TableAlteration, String> form) {
        return change(statement, execution, table -> form.apply(new TableAlteration(table, execution)));
    }

    private static Reply change(TableStatement statement, Execution execution, Function<Table, String> change) {
        if (!(statement instanceof TableStatement.Truncate)
                && execution.transaction().snapshot().table(statement.table().text()) instanceof Table view
                && MaterializedViews.isView(view)) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'" + view.schema().name() + "' is a materialized view; ALTER MATERIALIZED VIEW sets its TTL or its"
                            + " schedule, and CREATE OR REPLACE MATERIALIZED VIEW changes its query");
        }
        String outcome = change.apply(TableWriter.target(execution.transaction().snapshot(), statement.table()));
        execution.commit();
        return execution.message(outcome);
    }

    /** The views go only if nothing else would keep the table. */
    private static void dropViewsOf(Name name, Execution execution) {
        Snapshot snapshot = execution.snapshot();
        if (snapshot.table(name.text()) instanceof Table table && !MaterializedViews.isView(table)) {
            Reference.requireNone(table, snapshot, "be dropped");
            ViewStatements.dropReaders(new ViewGraph(snapshot), name.text(), execution);
        }
        execution.startOver();
    }

    private static Reply drop(TableStatement.DropTable drop, Execution execution) {
        if (drop.cascade()) {
            dropViewsOf(drop.table(), execution);
        }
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
        Dependencies.requireNone(table, transaction.snapshot(), "be dropped");
        Reference.requireNone(table, transaction.snapshot(), "be dropped");
        transaction.require(new CommitCheck.ParentsExist());
        transaction.require(
                merge -> Dependencies.requireNone(table, merge.kept().catalog().with(table)));
        transaction.dropTable(table.id());
        execution.commit();
        return execution.message("table '" + name + "' dropped");
    }
}
