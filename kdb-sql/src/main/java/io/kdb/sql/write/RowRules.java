package io.kdb.sql.write;

import io.kdb.sql.bind.RowScope;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.Expression;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What holds of each row by itself: its generated columns and NOT NULL. */
public final class RowRules {
    private final TableSchema schema;
    private final Map<Integer, Evaluator> generated = new TreeMap<>();
    private final int[] notNull;

    RowRules(TableConstraints constraints, FunctionContext functions) {
        schema = constraints.schema();
        TargetColumns columns = new TargetColumns(schema, functions);
        for (int column = 0; column < columns.count(); column++) {
            Expression value = constraints.generated(column);
            if (value != null) {
                RowScope row = columns.rowScope();
                generated.put(column, Evaluators.compile(columns.bindGenerated(column, value, row), row.layout()));
            }
        }
        notNull = IntStream.range(0, columns.count())
                .filter(constraints::isNotNull)
                .toArray();
    }

    /** The rows with their generated columns, whatever those held. Valid until the next call. */
    Batch apply(Batch rows) {
        Vector[] columns = rows.columns().clone();
        generated.forEach((column, value) -> columns[column] = value.evaluate(rows));
        for (int column : notNull) {
            if (!columns[column].isFreeOfNulls()) {
                requireValues(column, columns[column].flat(rows.size()), rows.size());
            }
        }
        return new Batch(rows.size(), columns);
    }

    private void requireValues(int column, Vector values, int size) {
        for (int row = 0; row < size; row++) {
            if (values.isNull(row)) {
                throw nullIn(schema, column);
            }
        }
    }

    public static SqlException nullIn(TableSchema schema, int column) {
        String role = column == schema.timeColumn()
                ? "the time column"
                : TableConstraints.of(schema).primaryKey().contains(column)
                        ? "in the primary key"
                        : "a NOT NULL column";
        return new SqlException(
                SqlState.NOT_NULL_VIOLATION,
                "column '" + schema.columns().get(column).name() + "' cannot be NULL: it is " + role + " of table '"
                        + schema.name() + "'");
    }
}
