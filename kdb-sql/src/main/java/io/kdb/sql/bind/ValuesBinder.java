package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that are written in the query. */
final class ValuesBinder {
    private ValuesBinder() {}

    /** What a SELECT without FROM reads. */
    static Relation oneEmptyRow() {
        return new Relation(
                new Plan.Rows("one row", List.of(), new Batch(1, new Vector[0])::cursor), Scope.EMPTY, RowOrder.NONE);
    }

    /** The columns are {@code column1}, {@code column2}, ..., and the rows keep their written order. */
    static Relation bind(QueryBody.Values values, BindContext context) {
        ExpressionBinder binder = ExpressionBinder.ofConstants(context, "VALUES");
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < values.rows().getFirst().size(); i++) {
            String name = "column" + (i + 1);
            fields.add(new Field(name, new Variable(name, columnType(values, i, binder))));
        }
        Variable place = new Variable("$row", DataType.LONG);
        List<Variable> outputs = Stream.concat(fields.stream().map(Field::variable), Stream.of(place))
                .toList();
        BatchBuilder rows = new BatchBuilder(Exprs.types(outputs));
        @Nullable Object[] row = new Object[outputs.size()];
        for (List<Expression> written : values.rows()) {
            for (int i = 0; i < written.size(); i++) {
                row[i] = binder.constant(written.get(i), outputs.get(i).type()).value();
            }
            row[written.size()] = (long) rows.size();
            rows.appendRow(row);
        }
        return new Relation(
                new Plan.Rows("VALUES", outputs, rows.build()::cursor),
                Scope.of(new Source(null, "VALUES", fields)),
                RowOrder.ofTable(null, place));
    }

    private static DataType columnType(QueryBody.Values values, int column, ExpressionBinder binder) {
        try {
            return Casts.commonType(values.rows().stream()
                    .map(row -> binder.bind(row.get(column)))
                    .toList());
        } catch (SqlException e) {
            throw e.at(values.rows().getFirst().get(column).at());
        }
    }
}
