package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Functions;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Select;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The items of a SELECT with the stars expanded, and the aliases and positions by which other clauses refer to them. */
final class SelectList {
    /** One column of the result. */
    sealed interface Item {
        String name();

        Position at();
    }

    /** A column that came from a star. */
    record Expanded(String name, Position at, Variable column) implements Item {}

    record Written(String name, Position at, Expression value) implements Item {}

    /** As many as PostgreSQL's protocol can describe. */
    private static final int MOST_ITEMS = Short.MAX_VALUE;

    private final List<Item> items = new ArrayList<>();
    private final Scope scope;

    SelectList(List<Select.Item> written, Scope scope) {
        this.scope = scope;
        for (Select.Item item : written) {
            switch (item) {
                case Select.Star star ->
                    scope.expand(star)
                            .forEach(field -> items.add(new Expanded(field.name(), star.at(), field.variable())));
                case Select.Output output ->
                    items.add(new Written(nameOf(output), output.value().at(), output.value()));
            }
            if (items.size() > MOST_ITEMS) {
                throw new SqlException(
                        SqlState.TOO_MANY_COLUMNS,
                        items.getLast().at(),
                        "a select list can have at most " + MOST_ITEMS + " columns");
            }
        }
        PlanSize.countColumns(items.size());
    }

    List<Item> items() {
        return items;
    }

    static boolean hasAggregate(Item item) {
        return item instanceof Written written && Grouping.hasAggregate(written.value());
    }

    /** The item at the position that a key gives, if the key is a whole number. */
    @Nullable
    Item atPosition(Expression key, String clause) {
        if (!(key instanceof Expression.NumberLiteral(Position at, String text)) || !text.matches("-?\\d+")) {
            return null;
        }
        int position = text.length() > 9 ? 0 : Integer.parseInt(text);
        if (position < 1 || position > items.size()) {
            throw new SqlException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    at,
                    clause + " position " + text + " is not in the select list, which has " + items.size()
                            + " column(s)");
        }
        return items.get(position - 1);
    }

    /** The item that a key names, if the key is a bare name. */
    @Nullable
    Item named(Expression key) {
        if (!(key instanceof Expression.ColumnName column) || column.qualifier() != null) {
            return null;
        }
        List<Item> found = items.stream()
                .filter(item -> item.name().equalsIgnoreCase(column.name()))
                .toList();
        if (found.size() > 1 && found.stream().map(this::meaning).distinct().count() > 1) {
            throw new SqlException(
                    SqlState.AMBIGUOUS_COLUMN,
                    column.at(),
                    "column '" + column.name() + "' is ambiguous: the select list has more than one of that name");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    /** Equal for two items that are the same column or the same text. */
    private Object meaning(Item item) {
        return switch (item) {
            case Expanded expanded -> expanded.column();
            case Written(var _, var _, Expression.ColumnName column)
            when scope.find(column) != null -> scope.resolve(column).variable();
            case Written written -> Printer.print(written.value());
        };
    }

    private String nameOf(Select.Output output) {
        if (output.alias() != null) {
            return output.alias().text();
        }
        if (output.value() instanceof Expression.ColumnName column) {
            return scope.find(column) instanceof Field field ? field.name() : column.name();
        }
        return switch (output.value()) {
            case Expression.FieldOf field -> field.name();
            case Expression.FunctionCall call when !isComputation(call) -> call.name();
            case Expression other -> Printer.print(other);
        };
    }

    /** Clients read the other calls, such as {@code unnest(a)} and {@code version()}, by the name that PostgreSQL gives. */
    private static boolean isComputation(Expression.FunctionCall call) {
        return Functions.exists(call.name()) || Grouping.isAggregate(call) || Windows.isWindowCall(call);
    }
}
