package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a column's stored values stand for. A stored value is a Long, a Double, or what {@link #decode} makes of bytes.
 * Each has a text, from which a column of any other type can read it.
 */
public sealed interface Meaning {
    /** Hears of a value that its type cannot hold. The complaint completes a sentence that starts with the value. */
    interface Objections {
        void add(int row, String complaint);
    }

    /** The type that holds such values. */
    DataType type();

    /** Whether {@link #read} gives the values for a column of a type, where local times are those of a zone. */
    default boolean suits(DataType column, ZoneId zone) {
        return column.equals(type()) || (column.isText() && type().isText());
    }

    default Object decode(byte[] bytes) {
        return bytes;
    }

    default String text(Object stored) {
        return stored.toString();
    }

    /** The values as its type holds them. One that is objected to is left arbitrary. */
    Vector read(Vector stored, int rows, VectorBuffer into, Objections objections);

    /** Booleans, signed integers, floating-point numbers, or only NULLs. */
    record Plain(DataType type) implements Meaning {
        public static final Plain NOTHING = new Plain(DataType.NULL);
        static final Plain LONG = new Plain(DataType.LONG);

        @Override
        public boolean suits(DataType column, ZoneId zone) {
            return column.equals(type) || (column.equals(DataType.LONG) && type.isInteger());
        }

        @Override
        public String text(Object stored) {
            if (stored instanceof Double number) {
                // Whole numbers and epoch times are read only from plain digits.
                boolean usual = Math.abs(number) >= 1 && Math.abs(number) < 0x1p63;
                return usual ? plain(number) : number.toString();
            }
            return type.equals(DataType.BOOLEAN) ? Boolean.toString((Long) stored != 0) : stored.toString();
        }

        private static String plain(double number) {
            return number == Math.rint(number)
                    ? Long.toString((long) number)
                    : BigDecimal.valueOf(number).toPlainString();
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            return stored;
        }
    }

    /** Integers of 32 or 64 bits without a sign. */
    record Unsigned(long mask) implements Meaning {
        @Override
        public DataType type() {
            return DataType.LONG;
        }

        @Override
        public String text(Object stored) {
            return Long.toUnsignedString((Long) stored & mask);
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            LongVector numbers = stored.longs(rows);
            long[] values = into.longs(rows);
            for (int row = 0; row < rows; row++) {
                values[row] = numbers.getLong(row) & mask;
                if (values[row] < 0 && !numbers.isNull(row)) {
                    objections.add(row, "is out of range for LONG; a DECIMAL(20,0) holds it (see --type)");
                }
            }
            return new LongVector(values, numbers.nulls());
        }
    }

    /** Floating-point numbers of two bytes. */
    record Half() implements Meaning {
        @Override
        public DataType type() {
            return DataType.DOUBLE;
        }

        @Override
        public Object decode(byte[] bytes) {
            return (double) Float.float16ToFloat(littleEndian(bytes).getShort());
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            double[] values = into.doubles(rows);
            boolean[] nulls = into.nulls(rows);
            for (int row = 0; row < rows; row++) {
                nulls[row] = stored.isNull(row);
                values[row] = nulls[row] ? 0 : stored.getDouble(row);
            }
            return new DoubleVector(values, nulls);
        }
    }

    /** An integer, in a number or in bytes, with a decimal point put into it. */
    record Decimal(DataType type) implements Meaning {
        @Override
        public Object decode(byte[] bytes) {
            return bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
        }

        @Override
        public String text(Object stored) {
            return valueOf(stored).toPlainString();
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            ObjectVector values = mapped(stored, rows, into, this::valueOf);
            for (int row = 0; row < rows; row++) {
                if (values.get(row) instanceof BigDecimal value && value.precision() > type.precision()) {
                    objections.add(row, "is out of range for " + type);
                }
            }
            return values;
        }

        private BigDecimal valueOf(Object stored) {
            return stored instanceof Long unscaled
                    ? BigDecimal.valueOf(unscaled, type.scale())
                    : new BigDecimal((BigInteger) stored, type.scale());
        }
    }

    /**
     * Days or parts of a second since 1970.
     *
     * @param utc false for what a clock or a calendar shows, in a zone that the file does not name
     */
    record Time(long unitNanos, boolean utc) implements Meaning {
        private static final String OUT_OF_RANGE = "is outside the range of TIMESTAMP, the years 1678 to 2261";

        @Override
        public DataType type() {
            return DataType.TIMESTAMP;
        }

        public boolean isDate() {
            return unitNanos == Nanos.DAY;
        }

        @Override
        public boolean suits(DataType column, ZoneId zone) {
            return column.equals(type()) && (utc || Zones.isUtc(zone));
        }

        @Override
        public String text(Object stored) {
            long count = (Long) stored;
            if (isDate()) {
                return LocalDate.ofEpochDay(count).toString();
            }
            long perSecond = Nanos.SECOND / unitNanos;
            int nanos = (int) (Math.floorMod(count, perSecond) * unitNanos);
            LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(count, perSecond), nanos, ZoneOffset.UTC);
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + (utc ? "Z" : "");
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            LongVector counts = stored.longs(rows);
            long[] values = into.longs(rows);
            long most = Long.MAX_VALUE / unitNanos;
            for (int row = 0; row < rows; row++) {
                long count = counts.getLong(row);
                values[row] = count * unitNanos;
                if ((count > most || count < Long.MIN_VALUE / unitNanos) && !counts.isNull(row)) {
                    objections.add(row, OUT_OF_RANGE);
                }
            }
            return new LongVector(values, counts.nulls());
        }
    }

    /** INT96, in which Spark writes times: the nanoseconds of a day in UTC, and then its Julian number. */
    record JulianTime() implements Meaning {
        private static final long DAY_OF_1970 = 2_440_588;

        @Override
        public DataType type() {
            return DataType.TIMESTAMP;
        }

        @Override
        public Object decode(byte[] bytes) {
            ByteBuffer time = littleEndian(bytes);
            long days = time.getInt(Long.BYTES) - DAY_OF_1970;
            return Instant.ofEpochSecond(days * (Nanos.DAY / Nanos.SECOND), time.getLong(0));
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            long[] values = into.longs(rows);
            boolean[] nulls = into.nulls(rows);
            for (int row = 0; row < rows; row++) {
                nulls[row] = stored.isNull(row);
                if (stored.get(row) instanceof Instant time) {
                    values[row] = Nanos.saturated(time);
                    if (!Nanos.fits(time)) {
                        objections.add(row, Time.OUT_OF_RANGE);
                    }
                }
            }
            return new LongVector(values, nulls);
        }
    }

    /** A time of day, for which KDB has only text. */
    record Clock(long unitNanos) implements Meaning {
        @Override
        public DataType type() {
            return DataType.STRING;
        }

        @Override
        public String text(Object stored) {
            try {
                long nanos = Math.multiplyExact((Long) stored, unitNanos);
                return nanos == Nanos.DAY
                        ? "24:00:00"
                        : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos));
            } catch (ArithmeticException | DateTimeException _) {
                return stored.toString();
            }
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            for (int row = 0; row < rows; row++) {
                if (stored.get(row) instanceof Long count && (count < 0 || count > Nanos.DAY / unitNanos)) {
                    objections.add(row, "is no time of day");
                }
            }
            return mapped(stored, rows, into, this::text);
        }
    }

    /** Text in UTF-8. Bytes that are something else stay bytes. */
    record Text(DataType type) implements Meaning {
        /** Text of which the format does not say that it has few values. */
        static final Text USUAL = new Text(DataType.STRING);

        private static final char REPLACEMENT = 0xFFFD;

        @Override
        public Object decode(byte[] bytes) {
            String text = new String(bytes, UTF_8);
            return text.indexOf(REPLACEMENT) < 0 || Arrays.equals(text.getBytes(UTF_8), bytes) ? text : bytes;
        }

        @Override
        public String text(Object stored) {
            return stored instanceof byte[] bytes ? new String(bytes, UTF_8) : (String) stored;
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            for (int row = 0; row < rows; row++) {
                if (stored.get(row) instanceof byte[]) {
                    objections.add(row, "is not text in UTF-8, and no column can hold other bytes");
                }
            }
            return stored;
        }
    }

    /** Sixteen bytes, which become their usual text. */
    record Uuid() implements Meaning {
        @Override
        public DataType type() {
            return DataType.STRING;
        }

        @Override
        public Object decode(byte[] bytes) {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong()).toString();
        }

        @Override
        public String text(Object stored) {
            return (String) stored;
        }

        @Override
        public Vector read(Vector stored, int rows, VectorBuffer into, Objections objections) {
            return stored;
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ObjectVector mapped(Vector stored, int rows, VectorBuffer into, Function<Object, Object> value) {
        @Nullable Object[] values = into.objects(rows);
        for (int row = 0; row < rows; row++) {
            values[row] = stored.get(row) instanceof Object each ? value.apply(each) : null;
        }
        return new ObjectVector(values);
    }
}
