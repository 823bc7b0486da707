package io.kdb.store.column;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or an expression. Only DECIMAL has a precision and a scale.
 *
 * @param inner the {@link #element} of an ARRAY or a RECORD
 */
public record DataType(
        Kind kind, int precision, int scale, @Nullable DataType inner) {
    public static final int MAX_DECIMAL_PRECISION = 38;

    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType INT = of(Kind.INT);
    public static final DataType LONG = of(Kind.LONG);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType STRING = of(Kind.STRING);
    public static final DataType SYMBOL = of(Kind.SYMBOL);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType INTERVAL = of(Kind.INTERVAL);
    public static final DataType OBJECT_ID = of(Kind.OBJECT_ID);
    public static final DataType NULL = of(Kind.NULL);

    /** How values are held in memory, and so which class a boxed value has. */
    public enum Form {
        LONG,
        DOUBLE,
        /** Strings, held as they are or as codes of a {@link SymbolTable}. */
        TEXT,
        OBJECT
    }

    /** The families of types. Those from DATE on occur only in expressions and are never stored. */
    public enum Kind {
        /** 0 or 1. */
        BOOLEAN(Form.LONG),
        INT(Form.LONG),
        LONG(Form.LONG),
        DOUBLE(Form.DOUBLE),
        /** A {@link java.math.BigDecimal} with the type's scale. */
        DECIMAL(Form.OBJECT),
        STRING(Form.TEXT),
        SYMBOL(Form.TEXT),
        /** Nanoseconds since 1970 in UTC. */
        TIMESTAMP(Form.LONG),
        /** Days since 1970. */
        DATE(Form.LONG),
        INTERVAL(Form.OBJECT),
        /** A list of values of one other type. */
        ARRAY(Form.OBJECT),
        /** An element of an array, {@code x}, with its position, {@code n}. */
        RECORD(Form.OBJECT),
        /** The number of an object in the catalog, with its name. */
        OBJECT_ID(Form.OBJECT),
        /** The type of a bare NULL. */
        NULL(Form.OBJECT);

        private final Form form;

        Kind(Form form) {
            this.form = form;
        }
    }

    public DataType(Kind kind, int precision, int scale) {
        this(kind, precision, scale, null);
    }

    public static DataType arrayOf(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, element);
    }

    /** The array type of the catalog's {@code int2vector} and {@code oidvector}. Its precision tells it from others. */
    public static DataType vectorOf(DataType element) {
        return new DataType(Kind.ARRAY, 1, 0, element);
    }

    public static DataType recordOf(DataType element) {
        return new DataType(Kind.RECORD, 0, 0, element);
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    private static DataType of(Kind kind) {
        return new DataType(kind, 0, 0);
    }

    public Form form() {
        return kind.form;
    }

    public DataType element() {
        return Objects.requireNonNull(inner);
    }

    public boolean isArray() {
        return kind == Kind.ARRAY;
    }

    public boolean isVector() {
        return isArray() && precision == 1;
    }

    public boolean isInteger() {
        return kind == Kind.INT || kind == Kind.LONG;
    }

    public boolean isNumber() {
        return isInteger() || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
    }

    public boolean isText() {
        return form() == Form.TEXT;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case ARRAY -> element() + "[]";
            default -> kind.name();
        };
    }
}
