package io.kdb.sql.function;

import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in one row, as a {@link RowKernel.Body} reads them. */
public final class Row {
    private final ZoneId zone;
    private Vector[] arguments = {};
    private int row;
    private long charsRead;
    private String preparedFrom = "";
    private String preparedWith = "";
    private @Nullable Object prepared;

    Row(ZoneId zone) {
        this.zone = zone;
    }

    void moveTo(Vector[] vectors, int index) {
        arguments = vectors;
        row = index;
    }

    ZoneId zone() {
        return zone;
    }

    public int count() {
        return arguments.length;
    }

    public @Nullable Object value(int argument) {
        return arguments[argument].get(row);
    }

    public long integer(int argument) {
        return arguments[argument].getLong(row);
    }

    double number(int argument) {
        return arguments[argument].getDouble(row);
    }

    public String text(int argument) {
        String text = (String) Objects.requireNonNull(value(argument));
        charsRead += text.length();
        return text;
    }

    /** Whether so many characters have been read since it last said so. */
    boolean hasRead(int chars) {
        boolean enough = charsRead >= chars;
        charsRead = enough ? 0 : charsRead;
        return enough;
    }

    BigDecimal decimal(int argument) {
        return (BigDecimal) Objects.requireNonNull(value(argument));
    }

    Interval interval(int argument) {
        return (Interval) Objects.requireNonNull(value(argument));
    }

    ArrayValue array(int argument) {
        return (ArrayValue) Objects.requireNonNull(value(argument));
    }

    /** A timestamp as the clocks of the statement's zone show it. */
    LocalDateTime localTime(int argument) {
        return Nanos.toLocal(integer(argument), zone);
    }

    /** What is made of a text, such as a pattern, kept for as long as the text stays. A body may prepare one thing. */
    <T> T prepared(String text, Function<String, T> prepare) {
        return prepared(text, "", (source, _) -> prepare.apply(source));
    }

    @SuppressWarnings("unchecked")
    <T> T prepared(String text, String options, BiFunction<String, String, T> prepare) {
        if (prepared == null || !text.equals(preparedFrom) || !options.equals(preparedWith)) {
            prepared = prepare.apply(text, options);
            preparedFrom = text;
            preparedWith = options;
        }
        return (T) Objects.requireNonNull(prepared);
    }
}
