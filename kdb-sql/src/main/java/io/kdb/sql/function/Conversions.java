package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which casts there are, and what each does. As in QuestDB, a timestamp and an integer convert by microseconds. */
final class Conversions {
    private Conversions() {}

    /** The kernels of a cast between two different types, or {@code null} if there is no such cast. */
    static @Nullable Supplier<Kernel> between(DataType from, DataType to, ZoneId zone) {
        boolean widens = to.kind() == Kind.LONG || (to.kind() == Kind.INT && from.kind() == Kind.BOOLEAN);
        if ((from.isText() && to.isText()) || (widens && (from.isInteger() || from.kind() == Kind.BOOLEAN))) {
            return () -> (arguments, _) -> arguments[0];
        }
        if (from.isInteger() && to.kind() == Kind.INT) {
            return () -> (arguments, size) -> NumberCasts.narrow(arguments[0].longs(size), size);
        }
        if (from.isInteger() && to.kind() == Kind.DOUBLE) {
            return NumberCasts::toDouble;
        }
        if (from.kind() == Kind.DOUBLE && to.isInteger()) {
            return () -> NumberCasts.toInteger(to);
        }
        if (from.kind() == Kind.TIMESTAMP && to.kind() == Kind.DATE) {
            return () -> new CalendarKernel(zone, Nanos.DAY, (date, _) -> date.toEpochDay());
        }
        if (from.isArray() && to.isArray()) {
            return ofArrays(from, to, zone);
        }
        RowKernel.Body body = body(from, to);
        return body == null ? null : () -> new RowKernel(to, zone, true, body);
    }

    static Instant startOfDay(long date, ZoneId zone) {
        return LocalDate.ofEpochDay(date).atStartOfDay(zone).toInstant();
    }

    private static @Nullable Supplier<Kernel> ofArrays(DataType from, DataType to, ZoneId zone) {
        Supplier<Kernel> ofElements = between(from.element(), to.element(), zone);
        if (ofElements == null) {
            return null;
        }
        return () -> {
            Kernel cast = ofElements.get();
            return new RowKernel(to, zone, true, row -> {
                List<@Nullable Object> elements = new ArrayList<>(row.array(0).elements());
                elements.replaceAll(element -> cast.apply(new Vector[] {new ConstantVector(from.element(), element)}, 1)
                        .get(0));
                return new ArrayValue(elements, row.array(0).lower());
            });
        };
    }

    private static RowKernel.@Nullable Body body(DataType from, DataType to) {
        if (to.isText()) {
            return row -> ValueText.format(row.value(0), from);
        }
        return switch (from.kind()) {
            case STRING, SYMBOL -> row -> ValueText.parse(row.text(0), to, row.zone());
            case INT, LONG -> fromInteger(to);
            case DOUBLE -> to.kind() == Kind.DECIMAL ? row -> toDecimal(row.number(0), to) : null;
            case DECIMAL -> fromDecimal(to);
            case TIMESTAMP -> to.kind() == Kind.LONG ? row -> Math.floorDiv(row.integer(0), Nanos.MICROSECOND) : null;
            case DATE -> to.kind() == Kind.TIMESTAMP ? row -> Nanos.of(startOfDay(row.integer(0), row.zone())) : null;
            case OBJECT_ID -> to.isInteger() ? row -> ((ObjectId) Objects.requireNonNull(row.value(0))).oid() : null;
            case BOOLEAN, INTERVAL, ARRAY, RECORD, NULL -> null;
        };
    }

    private static RowKernel.@Nullable Body fromInteger(DataType to) {
        return switch (to.kind()) {
            case BOOLEAN -> row -> row.integer(0) != 0;
            case DECIMAL -> row -> Decimals.fit(BigDecimal.valueOf(row.integer(0)), to);
            case TIMESTAMP -> row -> Math.multiplyExact(row.integer(0), Nanos.MICROSECOND);
            default -> null;
        };
    }

    private static RowKernel.@Nullable Body fromDecimal(DataType to) {
        return switch (to.kind()) {
            case INT -> row -> row.decimal(0).setScale(0, RoundingMode.HALF_UP).intValueExact();
            case LONG -> row -> row.decimal(0).setScale(0, RoundingMode.HALF_UP).longValueExact();
            case DOUBLE -> row -> row.decimal(0).doubleValue();
            case DECIMAL -> row -> Decimals.fit(row.decimal(0), to);
            default -> null;
        };
    }

    private static BigDecimal toDecimal(double number, DataType type) {
        if (!Double.isFinite(number)) {
            throw Failures.outOfRange(number, type);
        }
        return Decimals.fit(Decimals.shortest(number), type);
    }
}
