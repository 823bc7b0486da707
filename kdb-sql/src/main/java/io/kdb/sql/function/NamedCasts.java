package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.store.column.DataType;
import java.util.List;

/** CAST where the name of the type says more than the type that a column of that name would have. */
public final class NamedCasts {
    private static final DataType WIDE_DECIMAL = DataType.decimal(DataType.MAX_DECIMAL_PRECISION, 18);

    private NamedCasts() {}

    /** {@code type} is what the name and its numbers resolve to. */
    public static Expr bind(Expr value, String name, List<Integer> numbers, DataType type, FunctionContext context) {
        if (type.kind() == DataType.Kind.DECIMAL && numbers.isEmpty()) {
            return Casts.explicit(value, losingNothing(value), context);
        }
        Expr cast = Casts.explicit(value, type, context);
        boolean fixed = name.equals("CHAR") || name.equals("CHARACTER");
        if (!fixed && !(name.equals("VARCHAR") && !numbers.isEmpty())) {
            return cast;
        }
        long length = numbers.isEmpty() ? 1 : numbers.getFirst();
        return Functions.call("left", List.of(cast, new Literal(length, DataType.INT)), context);
    }

    /** A bare NUMERIC or DECIMAL has any number of decimals, as in {@code round(price::numeric, 6)}. No DECIMAL holds every double. */
    private static DataType losingNothing(Expr value) {
        DataType exact = Decimals.holding(value);
        return exact != null ? exact : value.type().isText() ? WIDE_DECIMAL : DataType.DOUBLE;
    }
}
