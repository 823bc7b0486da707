package io.kdb.sql.session;

import io.kdb.sql.constraint.Declarations;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.view.Dependencies;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The forms of ALTER TABLE that change a table's name, columns or key. Each returns its message. */
record TableAlteration(Table table, Execution execution) {
    String rename(Name newName) {
        Dependencies.requireNone(table, execution.snapshot(), "be renamed");
        if (!newName.matches(schema().name())) {
            TableStatements.requireFreeName(newName, execution.snapshot());
        }
        return alter(schema().withName(newName.text()), "renamed to '" + newName + "'");
    }

    String addColumn(TableStatement.AddColumn add) {
        TableStatement.ColumnSpec spec = add.column();
        if (add.ifNotExists() && schema().indexOf(spec.name().text()) != TableSchema.NO_COLUMN) {
            return execution.kept(duplicate(spec.name()).reason());
        }
        requireFreeName(spec.name(), TableSchema.NO_COLUMN);
        List<ColumnSchema> columns = new ArrayList<>(schema().columns());
        ColumnSchema bare =
                new ColumnSchema(table.nextColumnId(), spec.name().text(), TableDefinition.storedType(spec.type()));
        columns.add(bare);
        TableSchema declared = Declarations.ofColumn(schema().withColumns(columns), spec, execution.functions());
        columns.set(
                columns.size() - 1,
                new ColumnSchema(bare.id(), bare.name(), bare.type(), initialValue(declared, spec)));
        return alterColumns(
                declared.withColumns(columns),
                "column '" + spec.name()
                        + "' cannot be added: a materialized view has SELECT * or would take it for something else",
                "has the new column '" + spec.name() + "'");
    }

    String dropColumn(TableStatement.DropColumn drop) {
        Name name = drop.column();
        if (drop.ifExists() && schema().indexOf(name.text()) == TableSchema.NO_COLUMN) {
            return "table '" + schema().name() + "' has no column '" + name + "'";
        }
        int column = indexOf(name);
        String refusal = "column '" + name + "' cannot be dropped";
        if (column == schema().timeColumn() || schema().columns().size() == 1) {
            String role = column == schema().timeColumn() ? "time" : "only";
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    name.at(),
                    refusal + ": it is the " + role + " column of table '" + schema().name() + "'");
        }
        Map<String, String> attributes = TableConstraints.of(schema()).attributesWithout(column);
        List<ColumnSchema> columns = new ArrayList<>(schema().columns());
        columns.remove(column);
        TableSchema rest = schema().withColumns(columns);
        return alterColumns(
                new TableSchema(
                        rest.name(), columns, rest.timeColumn(), rest.keyColumn(), rest.partitioning(), attributes),
                refusal + " while a materialized view reads it",
                "no longer has the column '" + name + "'");
    }

    String renameColumn(Name name, Name newName) {
        int column = indexOf(name);
        requireFreeName(newName, column);
        List<ColumnSchema> columns = new ArrayList<>(schema().columns());
        ColumnSchema old = columns.get(column);
        columns.set(column, new ColumnSchema(old.id(), newName.text(), old.type(), old.initial()));
        return alterColumns(
                schema().withColumns(columns),
                "column '" + name + "' cannot be renamed to '" + newName
                        + "' while a materialized view uses either name",
                "has the column '" + newName + "' in place of '" + old.name() + "'");
    }

    String setKey(Name name) {
        int column = TableDefinition.keyColumn(schema().name(), schema().columns(), name);
        return alter(
                schema().withKey(column),
                "is clustered by '" + schema().columns().get(column).name() + "'");
    }

    /** What the rows that are there already hold in a new column: one value for all, since none is rewritten. */
    private @Nullable Object initialValue(TableSchema declared, TableStatement.ColumnSpec spec) {
        int column = declared.columns().size() - 1;
        TargetColumns columns = new TargetColumns(declared, execution.functions());
        if (spec.generated() != null) {
            requireEmpty(spec.name(), "it is generated");
            return null;
        }
        Expr value = columns.defaultOf(column);
        if (Exprs.isVolatile(value)) {
            requireEmpty(spec.name(), "its DEFAULT differs from row to row");
            return null;
        }
        Object initial = columns.convert(column, value, spec.name().at());
        if (initial == null && spec.notNull()) {
            requireEmpty(spec.name(), "it is NOT NULL and has no DEFAULT");
        }
        return initial;
    }

    private void requireEmpty(Name column, String reason) {
        if (table.rowCount() > 0) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    column.at(),
                    "column '" + column + "' cannot be added to a table that has rows: " + reason
                            + "; add a plain column and UPDATE it");
        }
        // This drops no row, and conflicts with any that arrives meanwhile.
        execution.transaction().dropPartitions(table.id(), Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private String alterColumns(TableSchema changed, String refusal, String outcome) {
        Dependencies.requireSameMeaning(table, changed, execution.snapshot(), refusal);
        return alter(changed, outcome);
    }

    private String alter(TableSchema changed, String outcome) {
        execution.transaction().alterTable(table.id(), changed);
        return "table '" + schema().name() + "' " + outcome;
    }

    private void requireFreeName(Name name, int unlessColumn) {
        int holder = schema().indexOf(name.text());
        if (holder != TableSchema.NO_COLUMN && holder != unlessColumn) {
            throw duplicate(name);
        }
    }

    private SqlException duplicate(Name name) {
        return new SqlException(
                SqlState.DUPLICATE_COLUMN,
                name.at(),
                "table '" + schema().name() + "' already has a column '" + name + "'");
    }

    private int indexOf(Name column) {
        return TargetColumns.indexOf(schema().name(), schema().columns(), column);
    }

    private TableSchema schema() {
        return table.schema();
    }
}
