package io.kdb.sql.write;

import io.kdb.sql.bind.RowScope;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.schema.TableSchema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of a new row whose key the table has already. */
public sealed interface OnConflict {
    /** The ways that need no expression. */
    enum Plain implements OnConflict {
        /** An error under a primary key; under DEDUP the new row replaces the old. */
        AS_DECLARED,
        DO_NOTHING
    }

    /** The layout has the old row's columns, then the new row's; {@code values} has one for each column. */
    record DoUpdate(List<Variable> layout, Expr condition, List<Expr> values) implements OnConflict {}

    static OnConflict bind(
            WriteStatement.@Nullable OnConflict clause, TargetColumns columns, List<? extends Expr> parameters) {
        if (clause == null) {
            return Plain.AS_DECLARED;
        }
        requireKey(clause, columns);
        if (clause.assignments().isEmpty()) {
            return Plain.DO_NOTHING;
        }
        TableSchema schema = columns.schema();
        RowScope scope = new RowScope(schema, List.of(schema.name(), "excluded"), columns.functions(), parameters);
        List<Variable> layout = scope.layout();
        Expression where = clause.where();
        return new DoUpdate(
                layout,
                where == null ? Literal.TRUE : scope.condition(where, "ON CONFLICT"),
                columns.assigned(
                        layout.subList(0, columns.count()),
                        clause.assignments(),
                        value -> scope.bind(value, "ON CONFLICT")));
    }

    private static void requireKey(WriteStatement.OnConflict clause, TargetColumns columns) {
        TableConstraints constraints = TableConstraints.of(columns.schema());
        List<Integer> key = constraints.key();
        int[] named = columns.indexesOf(clause.key());
        boolean matches = named.length == 0
                ? !key.isEmpty() || clause.assignments().isEmpty()
                : named.length == key.size() && Arrays.stream(named).allMatch(key::contains);
        if (!matches) {
            String table = "table '" + columns.schema().name() + "'";
            throw new SqlException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    clause.at(),
                    key.isEmpty()
                            ? "ON CONFLICT needs a key, and " + table + " has no PRIMARY KEY or DEDUP UPSERT KEYS"
                            : "ON CONFLICT must name the key of " + table + ", which is " + constraints.describe(key));
        }
    }
}
