package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.FromItem.JoinType;
import io.kdb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The ON, USING or NATURAL of any kind of join: which pairs of rows it takes, and what their columns are called. */
final class JoinMatch {
    private final BindContext context;
    private final JoinType type;
    private final Scope left;
    private final Scope right;
    private final List<Expr> conditions = new ArrayList<>();

    /** The columns that USING makes, the pairs that they replace, and the values of those that neither side has. */
    private final List<Field> merged = new ArrayList<>();

    private final Set<Field> replaced = new HashSet<>();
    private final List<Assignment> computed = new ArrayList<>();

    JoinMatch(BindContext context, Position at, JoinType type, Scope left, Scope right, FromItem.Match match) {
        this.context = context;
        this.type = type;
        this.left = left;
        this.right = right;
        checkQualifiers(at);
        switch (match) {
            case FromItem.Always _ -> {}
            case FromItem.On(Expression on) ->
                conditions.addAll(Exprs.conjuncts(
                        ExpressionBinder.ofRows(context, scope(), "ON").condition(on, "ON")));
            case FromItem.SameNames(List<Name> names) -> names.forEach(name -> equate(firstWith(name), name));
            case FromItem.Using(List<Name> names) -> names.forEach(this::merge);
            case FromItem.Natural _ -> commonNames(at).forEach(this::merge);
        }
    }

    /** What a pair of rows must satisfy. */
    List<Expr> conditions() {
        return List.copyOf(conditions);
    }

    /** The joined rows under their names. The plan must give the columns of both sides. */
    Relation relation(Plan joined, RowOrder order) {
        List<Assignment> all = Assignment.identity(joined.outputs());
        all.addAll(computed);
        return new Relation(computed.isEmpty() ? joined : new Plan.Project(joined, all), scope(), order);
    }

    /** The merged columns, then the left side's, then the right side's. */
    Scope scope() {
        List<Source> sources = new ArrayList<>();
        if (!merged.isEmpty()) {
            sources.add(new Source(null, "USING", List.copyOf(merged)));
        }
        Stream.concat(left.sources().stream(), right.sources().stream())
                .map(this::withoutReplaced)
                .forEach(sources::add);
        return new Scope(sources);
    }

    private Source withoutReplaced(Source source) {
        List<Field> fields = source.fields().stream()
                .map(field -> replaced.contains(field) ? new Field(field.name(), field.variable(), true) : field)
                .toList();
        return new Source(source.qualifier(), source.label(), fields);
    }

    private void checkQualifiers(Position at) {
        for (Source source : right.sources()) {
            String name = source.qualifier();
            if (name != null && left.sources().stream().anyMatch(other -> name.equalsIgnoreCase(other.qualifier()))) {
                throw new SqlException(
                        SqlState.DUPLICATE_ALIAS, at, "FROM has '" + name + "' twice; give one of them an alias");
            }
        }
    }

    private List<Name> commonNames(Position at) {
        Set<String> ofRight = new HashSet<>();
        right.fields().forEach(field -> ofRight.add(field.name().toLowerCase(Locale.ROOT)));
        return left.fields().stream()
                .filter(field -> ofRight.contains(field.name().toLowerCase(Locale.ROOT)))
                .map(field -> new Name(at, field.name()))
                .toList();
    }

    /** In a chain of time joins, {@code ON (sym)} means the first source with such a column each time. */
    private Scope firstWith(Name name) {
        Expression.ColumnName column = new Expression.ColumnName(name.at(), null, name.text());
        return left.sources().stream()
                .map(Scope::of)
                .filter(scope -> scope.find(column) != null)
                .findFirst()
                .orElse(left);
    }

    private void equate(Scope leftSide, Name name) {
        List<Expr> pair =
                List.of(column(leftSide, name).variable(), column(right, name).variable());
        try {
            conditions.add(Functions.call("=", pair, context.functions()));
        } catch (SqlException e) {
            throw e.at(name.at());
        }
    }

    private void merge(Name name) {
        equate(left, name);
        Field ofLeft = column(left, name);
        Field ofRight = column(right, name);
        if (!replaced.addAll(List.of(ofLeft, ofRight))) {
            throw new SqlException(SqlState.DUPLICATE_COLUMN, name.at(), "USING has '" + name + "' twice");
        }
        Variable kept = (type == JoinType.RIGHT ? ofRight : ofLeft).variable();
        Expr either = Functions.call("coalesce", List.of(ofLeft.variable(), ofRight.variable()), context.functions());
        if (type == JoinType.FULL || !(kept.type().isText() || kept.type().equals(either.type()))) {
            kept = new Variable(ofLeft.name(), either.type());
            computed.add(new Assignment(kept, either));
        }
        merged.add(new Field(ofLeft.name(), kept));
    }

    private static Field column(Scope side, Name name) {
        return new Scope(side.sources()).resolve(new Expression.ColumnName(name.at(), null, name.text()));
    }
}
