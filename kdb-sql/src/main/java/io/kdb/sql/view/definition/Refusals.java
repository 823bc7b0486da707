package io.kdb.sql.view.definition;

import io.kdb.sql.bind.SetFunction;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.window.WindowFunction;
import io.kdb.sql.window.WindowFunctions;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The queries that a materialized view cannot keep bucket by bucket, as far as their syntax shows. */
final class Refusals {
    private final Name view;
    private final RefreshPolicy policy;

    Refusals(Name view, RefreshPolicy policy) {
        this.policy = policy;
        this.view = view;
    }

    /** Whether only the buckets of the UTC calendar are allowed, and of those not {@code date_trunc}'s weeks. */
    boolean wantsPlainBuckets() {
        return policy == RefreshPolicy.ON_INSERT;
    }

    SqlException because(String reason) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "materialized view '" + view + "' cannot be refreshed partition by partition: " + reason);
    }

    /** Checks a view's query, and returns its one SELECT. */
    Select check(Query query) {
        refuseIf(!query.with().isEmpty(), "WITH is not supported (the query must read one time-series table)");
        refuseIf(
                !query.orderBy().isEmpty(),
                "ORDER BY is not supported (a table keeps its own order); use ORDER BY in a query of the view");
        refuseIf(
                query.limit() != null || query.offset() != null,
                "LIMIT is not supported (which rows it keeps depends on all the others); use LIMIT in a query of the view");
        return switch (query.body()) {
            case Query inner -> check(inner);
            case Select select -> checkSelect(select);
            case QueryBody.Values _ -> throw because("the query must read one time-series table");
            case QueryBody.Compound compound ->
                throw because(compound.operator() + " is not supported (the query must read one time-series table)");
        };
    }

    /** The name of the one table that a SELECT reads. */
    Name table(Select select) {
        return switch (select.from()) {
            case FromItem.Named named -> {
                refuseIf(
                        named.samplePercent() != null,
                        "TABLESAMPLE is not supported (it would take other rows at each refresh)");
                refuseIf(!named.isInPublic(), "the query must read one time-series table");
                yield named.name();
            }
            case FromItem.Derived _ -> throw subquery();
            case FromItem.Joined _, FromItem.AsofJoined _, FromItem.WindowJoined _ ->
                throw because(
                        "a JOIN is not supported (the query must read one time-series table); join the view in a query instead");
            case FromItem.FunctionSource _ -> throw because("the query must read one time-series table");
            case null -> throw because("the query must read one time-series table");
        };
    }

    SqlException changesByItself(String function) {
        return because(function + "() is not supported (it would have another value at each refresh)");
    }

    private Select checkSelect(Select select) {
        refuseIf(select.distinct(), "DISTINCT is not supported; use GROUP BY with a time bucket");
        refuseIf(
                select.latestOn() != null,
                "LATEST ON is not supported (a new row would replace one in another partition); use LATEST ON in a query of the view");
        if (select.sampleBy() != null) {
            checkSampling(select.sampleBy());
        }
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Output output) {
                checkExpression(output.value());
            }
        }
        select.groupBy().forEach(this::checkExpression);
        select.windows().forEach(window -> Expressions.partsOf(window.spec()).forEach(this::checkExpression));
        Stream.of(select.where(), select.having(), select.qualify())
                .filter(Objects::nonNull)
                .forEach(this::checkExpression);
        return select;
    }

    private void checkSampling(SampleBy sampling) {
        refuseIf(
                !sampling.fill().stream().allMatch(SampleBy.FillNone.class::isInstance),
                "SAMPLE BY with FILL is not supported (a filled bucket depends on the buckets around it); use FILL in a query of the view");
        refuseIf(
                sampling.firstObservation(),
                "SAMPLE BY with ALIGN TO FIRST OBSERVATION is not supported (a bucket depends on the buckets around it); use ALIGN TO CALENDAR");
        Stream.of(sampling.from(), sampling.to()).filter(Objects::nonNull).forEach(this::checkExpression);
    }

    private void checkExpression(Expression expression) {
        switch (expression) {
            case Expression.Subquery _,
                    Expression.ArrayQuery _,
                    Expression.Exists _,
                    Expression.InQuery _,
                    Expression.Quantified _ -> throw subquery();
            case Expression.Parameter _ -> throw because("a parameter is not supported (the view outlives its value)");
            case Expression.FunctionCall call -> checkCall(call);
            default -> {}
        }
        Expressions.children(expression).forEach(this::checkExpression);
    }

    private void checkCall(Expression.FunctionCall call) {
        refuseIf(
                SetFunction.find(call.name()) != null,
                call.name() + "() is not supported (it makes several rows of one); call it in a query of the view");
        if (call.arguments().isEmpty() && Functions.exists(call.name()) && readsTheClock(call.name())) {
            throw changesByItself(call.name());
        }
        if (WindowFunctions.find(call.name()) instanceof WindowFunction function) {
            WindowRules.check(function, this);
        }
        refuseIf(
                wantsPlainBuckets()
                        && call.name().equals("date_trunc")
                        && !call.arguments().isEmpty()
                        && call.arguments().getFirst() instanceof Expression.StringLiteral unit
                        && unit.value().equalsIgnoreCase("week"),
                "date_trunc('week', ...) is not supported (a week can cross a month end); use SAMPLE BY 1w");
    }

    /** Binding turns now() and its like into constants, so the way to know them is to bind at two times. */
    private static boolean readsTheClock(String function) {
        FunctionContext earlier = new FunctionContext(ZoneOffset.UTC, 0);
        FunctionContext later = new FunctionContext(ZoneOffset.UTC, Long.MAX_VALUE / 2);
        return !Functions.call(function, List.of(), earlier).equals(Functions.call(function, List.of(), later));
    }

    private SqlException subquery() {
        return because("a subquery is not supported (the query must read one time-series table)");
    }

    private void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw because(reason);
        }
    }
}
