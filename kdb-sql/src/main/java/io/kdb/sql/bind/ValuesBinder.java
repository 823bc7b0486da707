package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows that are written in the query. */
final class ValuesBinder {
    private ValuesBinder() {}

    /** What a SELECT without FROM reads. */
    static Relation oneEmptyRow() {
        return new Relation(Plans.ONE_ROW, Scope.EMPTY, RowOrder.NONE);
    }

    /** The columns are {@code column1}, {@code column2}, ..., and the rows keep their written order. */
    static Relation bind(QueryBody.Values values, BindContext context) {
        ExpressionBinder binder = ExpressionBinder.ofConstants(context, "VALUES");
        List<List<Expr>> bound = values.rows().stream()
                .map(row -> row.stream().map(binder::bind).toList())
                .toList();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < values.rows().getFirst().size(); i++) {
            String name = "column" + (i + 1);
            fields.add(new Field(name, new Variable(name, columnType(values, i, bound))));
        }
        Variable place = new Variable("$row", DataType.LONG);
        List<Variable> outputs = Stream.concat(fields.stream().map(Field::variable), Stream.of(place))
                .toList();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> written : values.rows()) {
            List<Expr> row = new ArrayList<>();
            for (Expression value : written) {
                try {
                    row.add(Casts.assign(
                            bound.get(rows.size()).get(row.size()),
                            outputs.get(row.size()).type(),
                            context.functions()));
                } catch (SqlException e) {
                    throw e.at(value.at());
                }
            }
            row.add(new Literal((long) rows.size(), DataType.LONG));
            rows.add(row);
        }
        return new Relation(
                Plans.values(outputs, rows),
                Scope.of(new Source(null, "VALUES", fields)),
                RowOrder.ofTable(null, place));
    }

    private static DataType columnType(QueryBody.Values values, int column, List<List<Expr>> bound) {
        try {
            return Casts.commonType(bound.stream().map(row -> row.get(column)).toList());
        } catch (SqlException e) {
            throw e.at(values.rows().getFirst().get(column).at());
        }
    }
}
