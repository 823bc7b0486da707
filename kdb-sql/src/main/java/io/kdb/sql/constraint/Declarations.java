package io.kdb.sql.constraint;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.TableStatement.ColumnSpec;
import io.kdb.sql.syntax.TableStatement.CreateTable;
import io.kdb.sql.syntax.TableStatement.ForeignKeySpec;
import io.kdb.sql.syntax.TableStatement.OnDelete;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Checks the constraints that a statement declares, and puts them into a schema that has its columns already. */
public final class Declarations {
    private static final Set<String> CLOCKS =
            Set.of("now", "current_timestamp", "statement_timestamp", "systimestamp", "sysdate", "current_date");

    private Declarations() {}

    /** All the constraints of CREATE TABLE. */
    public static TableSchema ofTable(
            TableSchema bare, CreateTable create, Snapshot snapshot, FunctionContext functions) {
        TableSchema schema = bare;
        for (ColumnSpec column : create.columns()) {
            schema = ofColumn(schema, column, functions);
        }
        List<Name> dedupKeys = create.options().dedupKeys();
        if (!create.primaryKey().isEmpty()) {
            if (!dedupKeys.isEmpty()) {
                throw invalid(dedupKeys.getFirst().at(), "a table has a PRIMARY KEY or DEDUP UPSERT KEYS, not both");
            }
            schema = TableConstraints.of(schema)
                    .withKey(indexes(schema, create.primaryKey()), false)
                    .schema();
        }
        TableConstraints constraints = TableConstraints.of(ofDedupKeys(schema, dedupKeys));
        for (ForeignKeySpec key : create.foreignKeys()) {
            constraints = constraints.withForeignKey(foreignKey(constraints, key, snapshot));
        }
        return constraints.schema();
    }

    /** One column's NOT NULL, DEFAULT and GENERATED. */
    public static TableSchema ofColumn(TableSchema bare, ColumnSpec spec, FunctionContext functions) {
        int column = bare.indexOf(spec.name().text());
        TargetColumns columns = new TargetColumns(bare, functions);
        Expression fallback = spec.defaultValue();
        Expression generated = spec.generated();
        if (fallback != null && generated != null) {
            throw invalid(spec.name().at(), "column '" + spec.name() + "' cannot be generated and have a DEFAULT");
        }
        if (fallback != null) {
            Evaluators.constant(columns.bindDefault(column, fallback));
        }
        if (generated != null
                && (Exprs.isVolatile(columns.bindGenerated(column, generated, columns.rowScope()))
                        || Expressions.contains(generated, Declarations::readsClock))) {
            throw invalid(
                    generated.at(),
                    "the generated column '" + spec.name() + "' must depend on its row alone, not on the clock or"
                            + " on chance; use DEFAULT for that");
        }
        TableConstraints constraints = TableConstraints.of(bare).withColumn(column, spec);
        if (generated != null) {
            requireNoChain(constraints, generated.at());
        }
        return constraints.schema();
    }

    /** DEDUP UPSERT KEYS, of which there may be none. */
    public static TableSchema ofDedupKeys(TableSchema bare, List<Name> names) {
        if (names.isEmpty()) {
            return bare;
        }
        List<Integer> key = indexes(bare, names);
        if (!key.contains(bare.timeColumn())) {
            throw invalid(
                    names.getFirst().at(),
                    "DEDUP UPSERT KEYS must include the table's time column; for other keys use a PRIMARY KEY"
                            + " and ON CONFLICT");
        }
        return TableConstraints.of(bare).withKey(key, true).schema();
    }

    private static boolean readsClock(Expression part) {
        return part instanceof Expression.FunctionCall call && CLOCKS.contains(call.name());
    }

    private static void requireNoChain(TableConstraints constraints, Position at) {
        List<ColumnSchema> columns = constraints.schema().columns();
        for (int column = 0; column < columns.size(); column++) {
            Expression value = constraints.generated(column);
            for (int other = 0; value != null && other < columns.size(); other++) {
                String name = columns.get(other).name();
                if (constraints.isGenerated(other) && TableConstraints.reads(value, name)) {
                    throw invalid(at, "a generated column cannot read the generated column '" + name + "'");
                }
            }
        }
    }

    private static ForeignKey foreignKey(TableConstraints child, ForeignKeySpec spec, Snapshot snapshot) {
        Name name = spec.parent();
        Table table = snapshot.table(name.text());
        boolean self = name.matches(child.schema().name());
        if (table == null && !self) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, name.at(), "table '" + name + "' does not exist");
        }
        TableConstraints parent = table == null || self ? child : TableConstraints.of(table.schema());
        List<Integer> key = parent.key();
        if (key.isEmpty()) {
            throw invalidReference(name, "table '" + name + "' has no primary key to refer to");
        }
        if (Ttl.of(parent.schema()) != null) {
            throw invalidReference(name, "table '" + name + "' has a TTL, so no foreign key can refer to it");
        }
        List<Integer> own = indexes(child.schema(), spec.columns());
        List<Integer> named = spec.parentColumns().isEmpty() ? key : indexes(parent.schema(), spec.parentColumns());
        if (own.size() != key.size() || named.size() != key.size() || !named.containsAll(key)) {
            throw invalidReference(
                    name,
                    "a foreign key must match the whole key " + parent.describe(key) + " of table '" + name + "'");
        }
        List<Integer> columns = new ArrayList<>();
        for (int target : key) {
            int column = own.get(named.indexOf(target));
            checkReferringColumn(child, column, parent.schema().columns().get(target), spec);
            columns.add(column);
        }
        return new ForeignKey(columns, table == null || self ? ForeignKey.SELF : table.id(), spec.onDelete());
    }

    private static void checkReferringColumn(
            TableConstraints child, int index, ColumnSchema target, ForeignKeySpec spec) {
        ColumnSchema column = child.schema().columns().get(index);
        DataType from = column.type();
        DataType to = target.type();
        if (!from.equals(to) && !(from.isInteger() && to.isInteger()) && !(from.isText() && to.isText())) {
            throw invalidReference(
                    spec.parent(),
                    "column '%s' is %s, so it cannot refer to '%s', which is %s"
                            .formatted(column.name(), from, target.name(), to));
        }
        if (spec.onDelete() == OnDelete.SET_NULL
                && (child.isNotNull(index)
                        || child.isGenerated(index)
                        || child.key().contains(index))) {
            throw invalidReference(
                    spec.parent(), "ON DELETE SET NULL cannot set column '" + column.name() + "' to NULL");
        }
    }

    private static List<Integer> indexes(TableSchema schema, List<Name> names) {
        return Arrays.stream(TargetColumns.indexesOf(schema, names)).boxed().toList();
    }

    private static SqlException invalidReference(Name parent, String cause) {
        return new SqlException(SqlState.INVALID_FOREIGN_KEY, parent.at(), cause);
    }

    private static SqlException invalid(Position at, String cause) {
        return new SqlException(SqlState.INVALID_TABLE_DEFINITION, at, cause);
    }
}
