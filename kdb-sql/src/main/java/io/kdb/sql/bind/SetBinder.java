package io.kdb.sql.bind;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** UNION, INTERSECT and EXCEPT. All but UNION ALL group the rows of all operands, and count those from each. */
final class SetBinder {
    private final QueryBody.Compound compound;
    private final FunctionContext functions;
    private final List<Relation> operands;
    private final List<Variable> columns = new ArrayList<>();

    SetBinder(QueryBody.Compound compound, BindContext context) {
        this.compound = compound;
        functions = context.functions();
        operands = compound.operands().stream()
                .map(body -> new QueryBinder(context).bind(Query.of(body)))
                .toList();
    }

    Relation bind() {
        checkWidths();
        List<Field> fields = new ArrayList<>();
        for (Field field : operands.getFirst().scope().fields()) {
            columns.add(new Variable(field.name(), commonType(columns.size(), field.name())));
            fields.add(new Field(field.name(), columns.getLast()));
        }
        Variable side = new Variable("$side", DataType.LONG);
        Plan all = new Plan.Union(IntStream.range(0, operands.size())
                .mapToObj(i -> operand(i, side))
                .toList());
        Plan plan;
        if (compound.operator() == QueryBody.SetOperator.UNION) {
            plan = compound.all() ? all : new Plan.Aggregate(all, Assignment.identity(columns), List.of());
        } else {
            plan = counted(all, side);
        }
        return new Relation(plan, Scope.of(new Source(null, "the " + compound.operator(), fields)), RowOrder.NONE);
    }

    private Plan operand(int index, Variable side) {
        Relation rows = operands.get(index);
        List<Assignment> outputs = new ArrayList<>();
        for (Variable column : columns) {
            try {
                outputs.add(new Assignment(
                        column, Casts.implicit(valueOf(rows, outputs.size()), column.type(), functions)));
            } catch (SqlException e) {
                throw e.at(compound.operands().get(index).at());
            }
        }
        if (compound.operator() != QueryBody.SetOperator.UNION) {
            outputs.add(new Assignment(side, number(index)));
        }
        return new Plan.Project(rows.sorted().plan(), outputs);
    }

    private Plan counted(Plan all, Variable side) {
        boolean except = compound.operator() == QueryBody.SetOperator.EXCEPT;
        List<AggregateCall> calls = new ArrayList<>();
        for (int i = 0; i < (except ? 2 : operands.size()); i++) {
            Expr from = call(except && i > 0 ? ">=" : "=", side, number(i));
            calls.add(
                    AggregateCall.of(new Variable("$rows" + i, DataType.LONG), BasicAggregates.COUNT, List.of(), from));
        }
        Plan groups = new Plan.Aggregate(all, Assignment.identity(columns), calls);
        Expr[] counts = calls.stream().map(AggregateCall::result).toArray(Expr[]::new);
        Expr copies = call(except ? "-" : "least", counts);
        if (compound.all()) {
            Plan.Series.Run run = new Plan.Series.Run(new Variable("$copy", DataType.LONG), number(1), copies);
            return new Plan.Series(groups, List.of(run), null, functions.zone());
        }
        return new Plan.Filter(groups, except ? call("=", counts[1], number(0)) : call(">", copies, number(0)));
    }

    private void checkWidths() {
        int width = operands.getFirst().scope().fields().size();
        for (int i = 1; i < operands.size(); i++) {
            int other = operands.get(i).scope().fields().size();
            if (other != width) {
                throw new SqlException(
                        SqlState.SYNTAX_ERROR,
                        compound.operands().get(i).at(),
                        "each query of " + compound.operator()
                                + " must have the same number of columns, but the first has " + width + " and this one "
                                + other);
            }
        }
    }

    private DataType commonType(int column, String name) {
        try {
            return Casts.commonType(
                    operands.stream().map(rows -> valueOf(rows, column)).toList());
        } catch (SqlException e) {
            throw new SqlException(
                            e.state(), compound.at(), compound.operator() + " column '" + name + "': " + e.reason())
                    .causedBy(e);
        }
    }

    /** A constant is seen as one, since a text takes the type of the other operands. */
    private static Expr valueOf(Relation rows, int column) {
        Variable variable = rows.scope().fields().get(column).variable();
        return Plans.inline(rows.plan(), variable) instanceof Literal constant ? constant : variable;
    }

    private Expr call(String name, Expr... arguments) {
        return Functions.call(name, List.of(arguments), functions);
    }

    private static Literal number(long value) {
        return new Literal(value, DataType.LONG);
    }
}
