package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Message;
import io.kdb.sql.catalog.PgType;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ArrayText;
import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one value of a PostgreSQL type. Types that the engine lacks become text. */
public final class ValueReader {
    private static final DataType ANY_DECIMAL = DataType.decimal(DataType.MAX_DECIMAL_PRECISION, 0);

    /** The years that a text can name. */
    private static final long FIRST_SECOND =
            Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();

    private static final long LAST_SECOND =
            Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

    private ValueReader() {}

    /** The engine's type for the values of an oid. Those of a {@code numeric} each have a precision of their own. */
    public static DataType typeOf(int oid) {
        if (PgType.withArrayOid(oid) instanceof PgType element) {
            return DataType.arrayOf(typeOf(element.oid()));
        }
        return switch (PgType.withOid(oid)) {
            case BOOL -> DataType.BOOLEAN;
            case INT2, INT4 -> DataType.INT;
            case INT8, OID -> DataType.LONG;
            case FLOAT4, FLOAT8 -> DataType.DOUBLE;
            case NUMERIC -> ANY_DECIMAL;
            case TIMESTAMP, TIMESTAMPTZ -> DataType.TIMESTAMP;
            case DATE -> DataType.DATE;
            case INTERVAL -> DataType.INTERVAL;
            case null, default -> DataType.STRING;
        };
    }

    /** A value for a column, boxed. */
    public static Object readAs(DataType type, Message field, Format format, ZoneId zone) {
        PgType sent = PgType.of(type);
        return format == Format.BINARY && sent != PgType.NUMERIC
                ? binary(field, sent, zone)
                : ValueText.parse(format == Format.BINARY ? Numerics.read(field) : field.rest(), type, zone);
    }

    /** A value of the type that an oid names. */
    static Literal read(int oid, Message field, Format format, ZoneId zone) {
        if (PgType.withArrayOid(oid) instanceof PgType element) {
            return array(element, field, format, zone);
        }
        PgType sent = PgType.withOid(oid);
        if (sent == PgType.TIMESTAMP || sent == PgType.TIMESTAMPTZ) {
            return time(
                    format == Format.BINARY
                            ? instant(sized(field, sent), sent, zone)
                            : Timestamps.parseInstant(field.rest(), zone));
        }
        if (format != Format.BINARY) {
            return fromText(sent, field.rest(), zone);
        }
        if (sent == null) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "binary values of the type with oid " + oid + " are not supported");
        }
        return fromBinary(sent, field, zone);
    }

    private static Literal fromBinary(PgType sent, Message field, ZoneId zone) {
        return sent == PgType.NUMERIC
                ? number(Numerics.read(field), zone)
                : new Literal(binary(field, sent, zone), typeOf(sent.oid()));
    }

    /** A time beyond the range of timestamps, such as Python's {@code datetime.max}, is still a bound when it is text. */
    private static Literal time(Instant instant) {
        if (Nanos.fits(instant)) {
            return new Literal(Nanos.of(instant), DataType.TIMESTAMP);
        }
        long second = Math.clamp(instant.getEpochSecond(), FIRST_SECOND, LAST_SECOND);
        return new Literal(Instant.ofEpochSecond(second).toString(), DataType.STRING);
    }

    private static Literal fromText(@Nullable PgType sent, String text, ZoneId zone) {
        if (sent == PgType.NUMERIC) {
            return number(text, zone);
        }
        DataType type = sent == null ? DataType.STRING : typeOf(sent.oid());
        return new Literal(ValueText.parse(text, type, zone), type);
    }

    /** The elements of an array of {@code numeric} take a type that holds them all. */
    private static Literal array(PgType element, Message field, Format format, ZoneId zone) {
        ArrayValue literals = format == Format.BINARY
                ? BinaryArrays.read(field, element, each -> fromBinary(element, each, zone))
                : ArrayText.parse(field.rest(), each -> fromText(element, each, zone));
        List<@Nullable Object> values = new ArrayList<>();
        literals.elements().forEach(each -> values.add(each instanceof Literal literal ? literal.value() : null));
        if (element != PgType.NUMERIC) {
            return new Literal(ArrayValue.of(values), typeOf(element.arrayOid()));
        }
        DataType common = commonType(values);
        values.replaceAll(value -> value == null ? null : ValueText.parse(value.toString(), common, zone));
        return new Literal(ArrayValue.of(values), DataType.arrayOf(common));
    }

    /** The narrowest decimal that holds all these numbers, if there is one, and otherwise DOUBLE. */
    private static DataType commonType(List<? extends @Nullable Object> numbers) {
        int scale = 0;
        int whole = 0;
        for (Object number : numbers) {
            if (number instanceof BigDecimal exact) {
                scale = Math.max(scale, exact.scale());
                whole = Math.max(whole, exact.precision() - exact.scale());
            } else if (number != null) {
                return DataType.DOUBLE;
            }
        }
        int precision = Math.max(whole + scale, 1);
        return precision <= DataType.MAX_DECIMAL_PRECISION ? DataType.decimal(precision, scale) : DataType.DOUBLE;
    }

    /** A decimal if it fits one, like the same digits in a statement. */
    private static Literal number(String text, ZoneId zone) {
        double nearest = (Double) ValueText.parse(text, DataType.DOUBLE, zone);
        DataType type = Double.isFinite(nearest) ? commonType(List.of(new BigDecimal(text.strip()))) : DataType.DOUBLE;
        return new Literal(ValueText.parse(text, type, zone), type);
    }

    private static Message sized(Message in, PgType type) {
        if (type.length() > 0 && type != PgType.NAME && in.remaining() != type.length()) {
            throw new SqlException(
                    SqlState.INVALID_BINARY_REPRESENTATION,
                    "a binary " + type.sqlName() + " has " + type.length() + " byte(s), not " + in.remaining());
        }
        return in;
    }

    private static Instant instant(Message in, PgType type, ZoneId zone) {
        Instant read = Epoch.instant(in.int64());
        return type == PgType.TIMESTAMPTZ ? read : Zones.resolve(LocalDateTime.ofInstant(read, ZoneOffset.UTC), zone);
    }

    private static Object binary(Message field, PgType type, ZoneId zone) {
        Message in = sized(field, type);
        return switch (type) {
            case BOOL -> in.int8() != 0 ? 1L : 0L;
            case INT2 -> (long) in.int16();
            case INT4 -> (long) in.int32();
            case OID -> Integer.toUnsignedLong(in.int32());
            case INT8 -> in.int64();
            case FLOAT4 -> (double) Float.intBitsToFloat(in.int32());
            case FLOAT8 -> Double.longBitsToDouble(in.int64());
            case TIMESTAMP, TIMESTAMPTZ -> Nanos.of(instant(in, type, zone));
            case DATE ->
                Timestamps.parseDate(
                        LocalDate.ofEpochDay(in.int32() + Epoch.DAYS).toString());
            case INTERVAL -> interval(in.int64(), in.int32(), in.int32());
            case TIME ->
                LocalTime.MIDNIGHT.plus(in.int64(), ChronoUnit.MICROS).format(DateTimeFormatter.ISO_LOCAL_TIME);
            case BYTEA -> throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "the type bytea is not supported");
            case UUID -> new UUID(in.int64(), in.int64()).toString();
            case REGCLASS, REGTYPE, REGPROC, REGROLE, REGNAMESPACE -> Integer.toUnsignedString(in.int32());
            default -> in.rest();
        };
    }

    private static Interval interval(long micros, int days, int months) {
        if (Math.abs((double) micros) * Nanos.MICROSECOND >= Long.MAX_VALUE) {
            throw new SqlException(
                    SqlState.DATETIME_FIELD_OVERFLOW, micros + " microseconds are too long for an INTERVAL");
        }
        return new Interval(months, days, micros * Nanos.MICROSECOND);
    }
}
