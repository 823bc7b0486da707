package io.kdb.sql.aggregate;

import io.kdb.sql.expr.Expr;
import io.kdb.store.column.DataType;
import java.util.List;

/** The aggregates that pick a row by its place in time, or by a key and then by that. */
public final class OrderedAggregates {
    static final List<AggregateFunction> ALL = List.of(
            declare("first", "The value of the earliest row, NULL or not.", false, false),
            declare("last", "The value of the latest row, NULL or not.", true, false),
            declare("first_not_null", "The earliest value that is not NULL.", false, true),
            declare("last_not_null", "The latest value that is not NULL.", true, true),
            byKey("arg_min", "least", false),
            byKey("arg_max", "greatest", true));

    private OrderedAggregates() {}

    /** {@code last}, whose arguments are the value, the time and the sequence number. */
    public static Aggregation last(DataType type) {
        return pick("last", type, true, false);
    }

    private static AggregateFunction declare(String name, String help, boolean latest, boolean skipNulls) {
        return new AggregateFunction(name, "value", help, true, at -> {
            Expr value = at.taking(1).argument(0);
            Aggregation aggregation = pick(name, value.type(), latest, skipNulls);
            return at.aggregate(
                    aggregation, value, at.order().get(0), at.order().get(1));
        });
    }

    private static AggregateFunction byKey(String name, String which, boolean greatest) {
        String help = "The value, NULL or not, of the earliest row with the " + which + " key.";
        return new AggregateFunction(name, "value, key", help, true, at -> {
            DataType type = at.taking(2).argument(0).type();
            DataType key = at.argument(1).type();
            List<DataType> state = List.of(type, key, DataType.LONG, DataType.LONG);
            Aggregation aggregation = new Aggregation(name, type, state, () -> new KeyedPick(type, key, greatest));
            return at.aggregate(
                    aggregation,
                    at.argument(0),
                    at.argument(1),
                    at.order().get(0),
                    at.order().get(1));
        });
    }

    private static Aggregation pick(String name, DataType type, boolean latest, boolean skipNulls) {
        List<DataType> state = List.of(type, DataType.LONG, DataType.LONG);
        return new Aggregation(name, type, state, () -> new Pick(type, latest, skipNulls));
    }
}
