package io.kdb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables and views that a query names, wherever it does. They need not exist. */
public final class SourceNames {
    private final List<Name> found;

    /** The entries of WITH that are in scope, which hide the tables of their names. */
    private final List<Name> hidden;

    private SourceNames(List<Name> found, List<Name> hidden) {
        this.found = found;
        this.hidden = hidden;
    }

    /** Each name once. */
    public static List<Name> of(Query query) {
        List<Name> found = new ArrayList<>();
        new SourceNames(found, List.of()).body(query);
        return found;
    }

    private void body(QueryBody body) {
        switch (body) {
            case Query query -> new SourceNames(found, new ArrayList<>(hidden)).query(query);
            case Select select -> select(select);
            case QueryBody.Values values -> values.rows().forEach(row -> row.forEach(this::expression));
            case QueryBody.Compound compound -> compound.operands().forEach(this::body);
        }
    }

    private void query(Query query) {
        for (Query.NamedQuery entry : query.with()) {
            body(entry.query());
            hidden.add(entry.name());
        }
        body(query.body());
        query.orderBy().forEach(item -> expression(item.key()));
        optional(query.limit(), query.offset());
    }

    private void select(Select select) {
        if (select.from() instanceof FromItem item) {
            from(item);
        }
        for (Select.Item item : select.items()) {
            if (item instanceof Select.Output output) {
                expression(output.value());
            }
        }
        select.distinctOn().forEach(this::expression);
        select.groupBy().forEach(this::expression);
        select.windows().forEach(window -> Expressions.partsOf(window.spec()).forEach(this::expression));
        optional(select.where(), select.having(), select.qualify());
        if (select.latestOn() instanceof Select.LatestOn latest) {
            latest.partitionBy().forEach(this::expression);
        }
        if (select.sampleBy() instanceof SampleBy sampling) {
            optional(sampling.from(), sampling.to());
        }
    }

    private void from(FromItem item) {
        switch (item) {
            case FromItem.Named named -> {
                boolean isHidden = named.schema() == null && has(hidden, named.name());
                if (named.isInPublic() && !isHidden && !has(found, named.name())) {
                    found.add(named.name());
                }
            }
            case FromItem.Derived derived -> body(derived.query());
            case FromItem.FunctionSource call -> call.arguments().forEach(this::expression);
            case FromItem.Joined join -> join(join.left(), join.right(), join.match());
            case FromItem.AsofJoined join -> join(join.left(), join.right(), join.match());
            case FromItem.WindowJoined join -> join(join.left(), join.right(), join.match());
        }
    }

    private void join(FromItem left, FromItem right, FromItem.Match match) {
        from(left);
        from(right);
        if (match instanceof FromItem.On on) {
            expression(on.condition());
        }
    }

    private void optional(@Nullable Expression... expressions) {
        Stream.of(expressions).filter(Objects::nonNull).forEach(this::expression);
    }

    private void expression(Expression expression) {
        Expressions.children(expression).forEach(this::expression);
        switch (expression) {
            case Expression.Subquery subquery -> body(subquery.query());
            case Expression.ArrayQuery array -> body(array.query());
            case Expression.Exists exists -> body(exists.query());
            case Expression.InQuery in -> body(in.query());
            case Expression.Quantified quantified -> body(quantified.query());
            default -> {}
        }
    }

    private static boolean has(List<Name> names, Name name) {
        return names.stream().anyMatch(each -> each.matches(name.text()));
    }
}
