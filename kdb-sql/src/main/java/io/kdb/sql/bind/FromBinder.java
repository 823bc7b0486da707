package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Name;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items of FROM. */
final class FromBinder {
    private final BindContext context;
    private final QueryBinder queries;

    FromBinder(BindContext context, QueryBinder queries) {
        this.context = context;
        this.queries = queries;
    }

    Relation bind(FromItem item) {
        return switch (item) {
            case FromItem.Named named ->
                sampled(
                        NamedQuery.find(named, context) instanceof Relation rows ? rows : named(named),
                        named.samplePercent());
            case FromItem.Derived derived -> derived(derived);
            case FromItem.FunctionSource call -> new FunctionSource(call, Scope.EMPTY, context).alone();
            case FromItem.Joined join -> joined(join);
            case FromItem.AsofJoined join -> TimeJoinBinder.asof(join, bind(join.left()), bind(join.right()), context);
            case FromItem.WindowJoined join -> throw WindowJoins.notLast(join.at());
        };
    }

    static Relation table(Plan.Scan scan) {
        TableSchema schema = scan.table().schema();
        List<Variable> outputs = scan.outputs();
        Source source = new Source(
                schema.name(),
                "table '" + schema.name() + "'",
                Field.of(outputs.subList(0, schema.columns().size())));
        Variable time = schema.isTimeSeries() ? outputs.get(schema.timeColumn()) : null;
        return new Relation(scan, Scope.of(source), RowOrder.ofTable(time, outputs.getLast()));
    }

    private Relation named(FromItem.Named named) {
        Relation rows = lookUp(named);
        return rows.withSource(rows.scope().only().as(named.alias()));
    }

    private Relation lookUp(FromItem.Named named) {
        Catalog catalog = context.catalog();
        String name = named.name().text();
        if (named.isInPublic() && catalog.table(name) instanceof Table table) {
            return table(Plan.Scan.of(table));
        }
        if (named.isInPublic() && catalog.view(name) instanceof BoundView view) {
            return view.relation();
        }
        if (!Name.PUBLIC.equals(named.schema()) && catalog.systemRelation(named.schema(), name) instanceof Plan plan) {
            return new Relation(
                    plan, Scope.of(new Source(name, "table '" + name + "'", Field.of(plan.outputs()))), RowOrder.NONE);
        }
        throw new SqlException(
                SqlState.UNDEFINED_TABLE,
                named.at(),
                "table or view '" + (named.isInPublic() ? "" : named.schema() + ".") + name + "' does not exist");
    }

    /** Each row is taken or left on its own, whichever method is named. */
    private Relation sampled(Relation rows, @Nullable Expression percent) {
        if (percent == null) {
            return rows;
        }
        Object value = ExpressionBinder.ofConstants(context, "TABLESAMPLE")
                .constant(percent, DataType.DOUBLE)
                .value();
        if (!(value instanceof Double share && share >= 0 && share <= 100)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, percent.at(), "TABLESAMPLE needs a percentage from 0 to 100");
        }
        Expr draw = Functions.call("random", List.of(), context.functions());
        return rows.filter(
                Functions.call("<", List.of(draw, new Literal(share / 100, DataType.DOUBLE)), context.functions()));
    }

    private Relation derived(FromItem.Derived derived) {
        Relation rows = queries.bind(derived.query());
        FromItem.Alias alias = derived.alias();
        Source source = new Source(
                        null,
                        alias == null ? "the subquery" : "subquery '" + alias.name() + "'",
                        rows.scope().fields())
                .as(alias);
        Plan plan = new Plan.Boundary(rows.plan(), alias == null ? "subquery" : "subquery " + alias.name(), List.of());
        Relation result = rows.withPlan(plan).withSource(source);
        if (derived.timeColumn() instanceof Name(Position at, String name)) {
            Variable time =
                    TimeClauses.timeColumn(result.scope(), new Expression.ColumnName(at, null, name), "TIMESTAMP");
            return result.withOrder(result.order().withTime(time));
        }
        return result;
    }

    private Relation joined(FromItem.Joined join) {
        if (join.match() instanceof FromItem.Always
                && join.right() instanceof FromItem.Joined later
                && mayReadEarlier(later)) {
            // In "a, f(a.x) JOIN b" the comma is the last join as written, but f needs the rows of a.
            FromItem first = new FromItem.Joined(join.at(), join.type(), join.left(), later.left(), join.match());
            return joined(new FromItem.Joined(later.at(), later.type(), first, later.right(), later.match()));
        }
        Relation left = bind(join.left());
        return join.right() instanceof FromItem.FunctionSource call
                ? new FunctionSource(call, left.scope(), context).joinedTo(left, join)
                : JoinBinder.bind(join, left, bind(join.right()), context);
    }

    /** Whether a chain of joins calls a function on columns, and gives the same rows with more sources before it. */
    private static boolean mayReadEarlier(FromItem item) {
        return switch (item) {
            case FromItem.FunctionSource call ->
                call.arguments().stream()
                        .anyMatch(argument -> Expressions.contains(argument, Expression.ColumnName.class::isInstance));
            case FromItem.Joined join ->
                (join.type() == FromItem.JoinType.INNER || join.type() == FromItem.JoinType.LEFT)
                        && (join.match() instanceof FromItem.On || join.match() instanceof FromItem.Always)
                        && (mayReadEarlier(join.left()) || mayReadEarlier(join.right()));
            default -> false;
        };
    }
}
