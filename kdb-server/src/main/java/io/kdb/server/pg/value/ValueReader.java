package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Message;
import io.kdb.sql.catalog.PgType;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one value of a PostgreSQL type. Types that the engine lacks become text. */
public final class ValueReader {
    private ValueReader() {}

    /** The engine's type for the values of an oid. A {@code numeric} has a precision of its own in each value. */
    public static DataType typeOf(int oid) {
        return switch (PgType.withOid(oid)) {
            case BOOL -> DataType.BOOLEAN;
            case INT2, INT4 -> DataType.INT;
            case INT8, OID -> DataType.LONG;
            case FLOAT4, FLOAT8, NUMERIC -> DataType.DOUBLE;
            case TIMESTAMP, TIMESTAMPTZ -> DataType.TIMESTAMP;
            case DATE -> DataType.DATE;
            case INTERVAL -> DataType.INTERVAL;
            case null, default -> DataType.STRING;
        };
    }

    /** There is no field for NULL. */
    public static Literal read(@Nullable Message field, int oid, Format format, ZoneId zone) {
        DataType type = typeOf(oid);
        if (field == null) {
            return Literal.NULL;
        }
        if (oid == PgType.NUMERIC.oid()) {
            return number(format == Format.BINARY ? Numerics.read(field) : field.rest(), zone);
        }
        if (format != Format.BINARY) {
            return new Literal(ValueText.parse(field.rest(), type, zone), type);
        }
        PgType sent = PgType.withOid(oid);
        if (sent == null || sent == PgType.BYTEA) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "binary values of the type with oid " + oid + " are not supported");
        }
        return new Literal(binary(field, sent, zone), type);
    }

    /** A decimal if it fits one, like the same digits in a statement. */
    private static Literal number(String text, ZoneId zone) {
        double nearest = (Double) ValueText.parse(text, DataType.DOUBLE, zone);
        if (Double.isFinite(nearest)) {
            BigDecimal exact = new BigDecimal(text.strip());
            int scale = Math.max(exact.scale(), 0);
            int precision = Math.max(exact.precision() - exact.scale(), 0) + scale;
            if (precision <= DataType.MAX_DECIMAL_PRECISION) {
                return new Literal(exact.setScale(scale), DataType.decimal(precision, scale));
            }
        }
        return new Literal(nearest, DataType.DOUBLE);
    }

    private static Object binary(Message in, PgType type, ZoneId zone) {
        if (type.length() > 0 && type != PgType.NAME && in.remaining() != type.length()) {
            throw new SqlException(
                    SqlState.INVALID_BINARY_REPRESENTATION,
                    "a binary " + type.sqlName() + " has " + type.length() + " byte(s), not " + in.remaining());
        }
        return switch (type) {
            case BOOL -> in.int8() != 0 ? 1L : 0L;
            case INT2 -> (long) in.int16();
            case INT4 -> (long) in.int32();
            case OID -> Integer.toUnsignedLong(in.int32());
            case INT8 -> in.int64();
            case FLOAT4 -> (double) Float.intBitsToFloat(in.int32());
            case FLOAT8 -> Double.longBitsToDouble(in.int64());
            case TIMESTAMPTZ -> Nanos.of(Epoch.instant(in.int64()));
            case TIMESTAMP ->
                Nanos.of(LocalDateTime.ofInstant(Epoch.instant(in.int64()), ZoneOffset.UTC)
                        .atZone(zone)
                        .toInstant());
            case DATE ->
                Timestamps.parseDate(
                        LocalDate.ofEpochDay(in.int32() + Epoch.DAYS).toString());
            case INTERVAL -> interval(in.int64(), in.int32(), in.int32());
            case TIME ->
                LocalTime.MIDNIGHT.plus(in.int64(), ChronoUnit.MICROS).format(DateTimeFormatter.ISO_LOCAL_TIME);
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
