package io.kdb.sql.session;

import io.kdb.sql.bind.Binder;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.write.RowRules;
import io.kdb.store.column.BatchBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans the rows of an INSERT: all the table's columns, in the order in which the rows are to arrive. */
final class InsertPlans {
    /** A short row of VALUES has a cell for each column of the table, in an array that doubles as it grows. */
    private static final int CELL_BYTES = 16;

    private static final int COMPUTED_CELL_BYTES = 64;

    private InsertPlans() {}

    static Plan of(WriteStatement.Insert insert, TargetColumns columns, Binder binder) {
        Query source = insert.source();
        return source.isBare() && source.body() instanceof QueryBody.Values values
                ? ofValues(values, targets(insert, values.rows().getFirst().size(), columns), columns, binder)
                : ofQuery(insert, columns, binder);
    }

    /** The columns that the values go to. Where none are named, the generated ones may be passed over. */
    private static int[] targets(WriteStatement.Insert insert, int width, TargetColumns columns) {
        if (!insert.columns().isEmpty()) {
            return columns.indexesOf(insert.columns());
        }
        TableConstraints constraints = TableConstraints.of(columns.schema());
        return IntStream.range(0, columns.count())
                .filter(column -> width == columns.count() || !constraints.isGenerated(column))
                .toArray();
    }

    /** Each value takes its column's type by itself, so the rows need not agree with each other. */
    private static Plan ofValues(QueryBody.Values values, int[] targets, TargetColumns columns, Binder binder) {
        refuseGenerated(values, targets, columns);
        BatchBuilder builder = new BatchBuilder(columns.schema().types());
        @Nullable Object[] row = new Object[columns.count()];
        List<Expr> defaults =
                IntStream.range(0, columns.count()).mapToObj(columns::defaultOf).toList();
        BitSet given = new BitSet();
        Arrays.stream(targets).forEach(given::set);
        int[] omitted = IntStream.range(0, columns.count())
                .filter(column -> !given.get(column))
                .toArray();
        for (List<Expression> written : values.rows()) {
            checkWidth(written.size(), targets, columns, written.getFirst().at());
            Allowance.current().spend((long) CELL_BYTES * row.length);
            for (int column : omitted) {
                row[column] = columns.convert(column, defaults.get(column), null);
            }
            for (int i = 0; i < targets.length; i++) {
                Expression value = written.get(i);
                int column = targets[i];
                boolean isDefault = value instanceof Expression.Default;
                Expr constant = isDefault ? defaults.get(column) : binder.constant(value);
                if (Subquery.occursIn(constant)) {
                    return ofComputedValues(values, targets, columns, binder);
                }
                row[column] = columns.convert(column, constant, value.at());
                if (row[column] == null
                        && !isDefault
                        && column == columns.schema().timeColumn()
                        && binder.hasValues()) {
                    throw RowRules.nullIn(columns.schema(), column).at(value.at());
                }
            }
            builder.appendRow(row);
        }
        return new Plan.Rows("VALUES", outputs(columns), builder.build()::cursor);
    }

    /** The same for rows that have subqueries, which can only be computed when the plan runs. */
    private static Plan ofComputedValues(QueryBody.Values values, int[] targets, TargetColumns columns, Binder binder) {
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Expression> written : values.rows()) {
            checkWidth(written.size(), targets, columns, written.getFirst().at());
            Expr[] row = new Expr[columns.count()];
            Allowance.current().spend((long) COMPUTED_CELL_BYTES * row.length);
            Arrays.setAll(row, columns::defaultOf);
            for (int i = 0; i < targets.length; i++) {
                Expression value = written.get(i);
                if (!(value instanceof Expression.Default)) {
                    row[targets[i]] = columns.assign(targets[i], binder.constant(value), value.at());
                }
            }
            rows.add(List.of(row));
        }
        return Plans.values(outputs(columns), rows);
    }

    private static List<Variable> outputs(TargetColumns columns) {
        return columns.schema().columns().stream()
                .map(column -> new Variable(column.name(), column.type()))
                .toList();
    }

    private static Plan ofQuery(WriteStatement.Insert insert, TargetColumns columns, Binder binder) {
        Query query = insert.source();
        Plan source = binder.bind(query).plan();
        List<Variable> values = source.outputs();
        int[] targets = targets(insert, values.size(), columns);
        checkWidth(values.size(), targets, columns, query.at());
        Assignment[] outputs = new Assignment[columns.count()];
        Arrays.setAll(outputs, column -> columns.output(column, columns.defaultOf(column)));
        for (int i = 0; i < targets.length; i++) {
            columns.requireSettable(targets[i], query.at());
            outputs[targets[i]] = columns.output(targets[i], columns.assign(targets[i], values.get(i), query.at()));
        }
        return new Plan.Project(source, List.of(outputs));
    }

    private static void refuseGenerated(QueryBody.Values values, int[] targets, TargetColumns columns) {
        TableConstraints constraints = TableConstraints.of(columns.schema());
        for (int i = 0; i < targets.length; i++) {
            if (constraints.isGenerated(targets[i])) {
                for (List<Expression> row : values.rows()) {
                    if (i < row.size() && !(row.get(i) instanceof Expression.Default)) {
                        columns.requireSettable(targets[i], row.get(i).at());
                    }
                }
            }
        }
    }

    private static void checkWidth(int width, int[] targets, TargetColumns columns, Position at) {
        if (width != targets.length) {
            String names = Arrays.stream(targets)
                    .mapToObj(column -> columns.get(column).name())
                    .collect(Collectors.joining(", "));
            throw new SqlException(
                    SqlState.SYNTAX_ERROR,
                    at,
                    "INSERT has " + width + " value(s) for " + targets.length + " column(s) (" + names + ")");
        }
    }
}
