package io.kdb.sql.view.definition;

import io.kdb.sql.bind.OrderedQuery;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.syntax.ViewStatement.ViewOptions;
import io.kdb.sql.view.definition.GeneralQuery.Order;
import io.kdb.sql.view.impact.Bound;
import io.kdb.sql.view.impact.Origins;
import io.kdb.sql.view.impact.Uniqueness;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the time, the key and the order of a {@link GeneralQuery}'s view. Stored views rely on the same time and order each time. */
final class GeneralShape {
    private final OrderedQuery query;
    private final ViewOptions options;
    private final int timeColumn;
    private final Order order;

    GeneralShape(OrderedQuery query, CreateMaterializedView statement) {
        this.query = query;
        options = statement.options();
        int time = findTime();
        boolean isByTime = time != TableSchema.NO_COLUMN
                && !query.order().isEmpty()
                && query.order().getFirst().variable().equals(column(time))
                && !query.order().getFirst().descending();
        if (options.appends()) {
            order = Order.LOOSE;
            timeColumn = time;
        } else if (hasOrderBy(statement.query())
                && !query.order().isEmpty()
                && !isByTime
                && options.timeColumn() == null) {
            order = Order.BY_PLACE;
            timeColumn = TableSchema.NO_COLUMN;
        } else {
            order = isByTime && tiesAreByArrival() ? Order.OF_TABLE : Order.LOOSE;
            timeColumn = time;
        }
    }

    Order order() {
        return order;
    }

    int timeColumn() {
        return timeColumn;
    }

    /** For a new view: the named column, or else the one that a table is clustered by, or else the first symbol. */
    int keyColumn() {
        if (options.key() instanceof Name named) {
            return named("KEY (" + named + ")", named, this::isListable, "a text or integer column of the view");
        }
        return columns()
                .filter(column -> canCluster(column) && Origins.isKeyOfTable(query.plan(), column(column)))
                .findFirst()
                .orElseGet(() -> first(column -> column(column).type().equals(DataType.SYMBOL)));
    }

    /** The fewest columns that tell its rows apart, such as those that it groups by; {@code null} if none are known to. */
    @Nullable
    List<Integer> identity() {
        List<Variable> key = Uniqueness.keyAmong(query.plan(), query.columns());
        return key == null ? null : key.stream().map(query.columns()::indexOf).toList();
    }

    /** The columns besides the time and the key by which a refresh is narrowed: the texts, and the integers of its identity. */
    List<Integer> keysBesides(int key) {
        List<Integer> identity = Objects.requireNonNullElse(identity(), List.of());
        return columns()
                .filter(column -> column != key
                        && (column(column).type().isText() || (isListable(column) && identity.contains(column))))
                .boxed()
                .toList();
    }

    /** The view's columns, sorted if it is stored by place, and then the arrival number if it is stored under that. */
    Plan rows() {
        List<Variable> columns = new ArrayList<>(query.columns());
        if (order == Order.OF_TABLE) {
            columns.add(query.order().get(1).variable());
        }
        boolean isSorted =
                order == Order.BY_PLACE || (options.appends() && !query.order().isEmpty());
        Plan rows = isSorted ? new Plan.Sort(query.plan(), query.order()) : query.plan();
        return new Plan.Project(rows, Assignment.identity(columns));
    }

    private int findTime() {
        if (options.timeColumn() instanceof Name named && options.refresh() == RefreshPolicy.COMPLETE) {
            return named("TIMESTAMP(" + named + ")", named, this::isTimestamp, "a TIMESTAMP column of the view");
        }
        if (options.timeColumn() instanceof Name named) {
            return named(
                    "TIMESTAMP(" + named + ")",
                    named,
                    this::isTime,
                    "a column of the view that is a table's time, or a bucket of it");
        }
        if (options.appends() && columns().anyMatch(this::isMoment)) {
            return first(this::isMoment);
        }
        int leading = query.order().isEmpty()
                ? -1
                : query.columns().indexOf(query.order().getFirst().variable());
        return leading >= 0 && isTime(leading) ? leading : first(this::isTime);
    }

    private boolean tiesAreByArrival() {
        return query.order().size() >= 2
                && !query.order().get(1).descending()
                && Origins.isArrival(query.plan(), query.order().get(1).variable());
    }

    private int named(String option, Name name, IntPredicate suits, String wanted) {
        int found = first(column -> name.matches(query.names().get(column)) && suits.test(column));
        if (found == TableSchema.NO_COLUMN) {
            throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, name.at(), option + " must name " + wanted);
        }
        return found;
    }

    private boolean isTime(int column) {
        return Origins.ofTime(query.plan(), column(column)) != null;
    }

    private boolean isTimestamp(int column) {
        return column(column).type().equals(DataType.TIMESTAMP);
    }

    /** Whether a column is a time that all rows of one refresh share. */
    private boolean isMoment(int column) {
        return (isTimestamp(column) || column(column).type().kind() == DataType.Kind.DATE)
                && Origins.isConstant(query.plan(), column(column));
    }

    private boolean isListable(int column) {
        return Bound.OneOf.suits(column(column).type());
    }

    private boolean canCluster(int column) {
        DataType type = column(column).type();
        return type.equals(DataType.SYMBOL) || type.isInteger();
    }

    private int first(IntPredicate suits) {
        return columns().filter(suits).findFirst().orElse(TableSchema.NO_COLUMN);
    }

    private IntStream columns() {
        return IntStream.range(0, query.columns().size());
    }

    private Variable column(int index) {
        return query.columns().get(index);
    }

    private static boolean hasOrderBy(Query query) {
        return !query.orderBy().isEmpty() || (query.body() instanceof Query inner && hasOrderBy(inner));
    }
}
