package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Interval;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The states that are objects, as text that a table can hold. An accumulator merges such a text as it would the state.
 *
 * <p>The text is Base64 of a version byte and whatever the {@link Summary} writes. A boxed value in it is a tag for its
 * class, and then its fields.
 */
public final class StateCodec {
    private static final int VERSION = 1;

    private StateCodec() {}

    public static String toText(Object state) {
        if (!(state instanceof Summary<?> summary)) {
            return (String) state;
        }
        Encoder out = new Encoder().putByte(VERSION);
        summary.write(out);
        ByteBuffer written = out.bytes();
        byte[] bytes = new byte[written.remaining()];
        written.get(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    static <S extends Summary<S>> S fromText(String text, S empty) {
        Decoder in = new Decoder(ByteBuffer.wrap(Base64.getDecoder().decode(text)));
        if (in.getByte() != VERSION) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "a stored aggregate state was written by a later release");
        }
        empty.read(in);
        return empty;
    }

    static void putValue(Encoder out, @Nullable Object value) {
        switch (value) {
            case null -> out.putByte('0');
            case Long number -> out.putByte('L').putLong(number);
            case Double number -> out.putByte('F').putLong(Double.doubleToLongBits(number));
            case BigDecimal number -> out.putByte('D').putText(number.toString());
            case Interval span ->
                out.putByte('I').putInt(span.months()).putInt(span.days()).putLong(span.nanos());
            default -> out.putByte('T').putText((String) value);
        }
    }

    static @Nullable Object getValue(Decoder in) {
        return switch (in.getByte()) {
            case '0' -> null;
            case 'L' -> Long.valueOf(in.getLong());
            case 'F' -> Double.valueOf(Double.longBitsToDouble(in.getLong()));
            case 'D' -> new BigDecimal(in.getText());
            case 'I' -> new Interval(in.getInt(), in.getInt(), in.getLong());
            default -> in.getText();
        };
    }
}
