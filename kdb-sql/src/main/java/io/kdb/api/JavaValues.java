package io.kdb.api;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ArrayExpressions;
import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.Decimals;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts between a program's objects and the engine's values. */
final class JavaValues {
    private JavaValues() {}

    /** An absent array is what Java makes of a lone {@code null} argument. */
    static List<Literal> toLiterals(@Nullable Object @Nullable [] values) {
        return values == null
                ? List.of(Literal.NULL)
                : Arrays.stream(values).map(JavaValues::toLiteral).toList();
    }

    static Literal toLiteral(@Nullable Object value) {
        return switch (value) {
            case null -> Literal.NULL;
            case Boolean truth -> truth ? Literal.TRUE : Literal.FALSE;
            case Byte _, Short _, Integer _ -> new Literal(((Number) value).longValue(), DataType.INT);
            case Long number -> new Literal(number, DataType.LONG);
            case Float _, Double _ -> new Literal(((Number) value).doubleValue(), DataType.DOUBLE);
            case BigDecimal number -> Decimals.literal(number);
            case String text -> new Literal(text, DataType.STRING);
            case Instant instant -> new Literal(Nanos.of(instant), DataType.TIMESTAMP);
            case OffsetDateTime time -> toLiteral(time.toInstant());
            case ZonedDateTime time -> toLiteral(time.toInstant());
            case LocalDate date -> new Literal(date.toEpochDay(), DataType.DATE);
            case Duration duration -> new Literal(new Interval(0, 0, nanosOf(duration)), DataType.INTERVAL);
            case List<?> list -> array(list);
            default ->
                throw new SqlException(
                        SqlState.DATATYPE_MISMATCH, "a " + value.getClass().getName() + " cannot be a value in SQL");
        };
    }

    /** A value that is not NULL, in the class that {@link ColumnType} names. */
    static Object toJava(Object value, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (Long) value != 0;
            case INT -> Math.toIntExact((Long) value);
            case TIMESTAMP -> Instant.EPOCH.plusNanos((Long) value);
            case DATE -> LocalDate.ofEpochDay((Long) value);
            case INTERVAL, RECORD, OBJECT_ID -> ValueText.format(value, type);
            case ARRAY ->
                ((ArrayValue) value)
                        .elements().stream()
                                .<@Nullable Object>map(
                                        element -> element == null ? null : toJava(element, type.element()))
                                .toList();
            case LONG, DOUBLE, DECIMAL, STRING, SYMBOL, NULL -> value;
        };
    }

    /** Without elements to give it a type, it is text, which takes the type of what it meets. */
    private static Literal array(List<?> values) {
        if (values.isEmpty()) {
            return new Literal("{}", DataType.STRING);
        }
        List<Expr> elements = values.stream().<Expr>map(JavaValues::toLiteral).toList();
        return Evaluators.constant(ArrayExpressions.of(elements, new FunctionContext(ZoneOffset.UTC, 0)));
    }

    private static long nanosOf(Duration duration) {
        try {
            return duration.toNanos();
        } catch (ArithmeticException e) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, duration + " is too long for an INTERVAL")
                    .causedBy(e);
        }
    }
}
