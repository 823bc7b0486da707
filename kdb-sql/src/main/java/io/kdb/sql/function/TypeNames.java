package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Locale;

/** The names of types, with those that PostgreSQL and QuestDB use. */
public final class TypeNames {
    private static final DataType PLAIN_DECIMAL = DataType.decimal(18, 3);

    private TypeNames() {}

    /** The type with a name in any case. A length or a precision on anything but a DECIMAL has no part in it. */
    public static DataType resolve(String name, List<Integer> numbers) {
        if (name.startsWith("_") && !name.startsWith("__") && !name.endsWith("[]")) {
            return DataType.arrayOf(resolve(name.substring(1), numbers));
        }
        if (name.endsWith("[]")) {
            return DataType.arrayOf(resolve(name.substring(0, name.length() - 2), numbers));
        }
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
            case "INT", "INTEGER", "INT4", "SMALLINT", "INT2", "SHORT", "TINYINT", "BYTE" -> DataType.INT;
            case "LONG", "BIGINT", "INT8", "OID" -> DataType.LONG;
            case "DOUBLE", "FLOAT8", "FLOAT", "FLOAT4", "REAL" -> DataType.DOUBLE;
            case "DECIMAL", "NUMERIC", "DEC" -> decimal(numbers);
            case "STRING", "TEXT", "VARCHAR", "CHAR", "CHARACTER", "BPCHAR", "NAME" -> DataType.STRING;
            case "SYMBOL" -> DataType.SYMBOL;
            case "TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP_NS", "DATETIME" -> DataType.TIMESTAMP;
            case "DATE" -> DataType.DATE;
            case "INTERVAL" -> DataType.INTERVAL;
            default ->
                throw new SqlException(
                        SqlState.UNDEFINED_OBJECT,
                        "unknown type '" + name + "' (the types are BOOLEAN, INT, LONG, DOUBLE, DECIMAL(p,s), STRING,"
                                + " SYMBOL and TIMESTAMP)");
        };
    }

    private static DataType decimal(List<Integer> numbers) {
        if (numbers.isEmpty()) {
            return PLAIN_DECIMAL;
        }
        int precision = numbers.getFirst();
        int scale = numbers.size() > 1 ? numbers.get(1) : 0;
        boolean valid =
                precision >= 1 && precision <= DataType.MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision;
        if (!valid || numbers.size() > 2) {
            throw Failures.invalidArgument("DECIMAL(p,s) needs a precision p from 1 to 38 and a scale s from 0 to p");
        }
        return DataType.decimal(precision, scale);
    }
}
