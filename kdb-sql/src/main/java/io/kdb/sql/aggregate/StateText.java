package io.kdb.sql.aggregate;

import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.time.Interval;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states that no column type holds, as text that can be stored: the Base64 of a list of entries. A large
 * {@link Summary} becomes several texts, each of them a state by itself, which merge to give the whole.
 */
public final class StateText {
    private static final int PIECE_BYTES = 1 << 18;
    private static final int NULL = 0;
    private static final int LONG = 1;
    private static final int DOUBLE = 2;
    private static final int TEXT = 3;
    private static final int DECIMAL = 4;
    private static final int INTERVAL = 5;
    private static final int ARRAY = 6;

    private StateText() {}

    /** At least one text for a summary, and exactly one for any other value. */
    public static List<String> write(Object state) {
        List<Encoder> pieces = new ArrayList<>(List.of(new Encoder()));
        if (state instanceof Summary<?> summary) {
            summary.write(() -> {
                if (pieces.getLast().room(0).position() > PIECE_BYTES) {
                    pieces.add(new Encoder());
                }
                return pieces.getLast();
            });
        } else {
            putValue(pieces.getFirst(), state);
        }
        return pieces.stream()
                .map(piece -> StandardCharsets.US_ASCII
                        .decode(Base64.getEncoder().encode(piece.bytes()))
                        .toString())
                .toList();
    }

    /** Reads the text of a plain value. */
    public static @Nullable Object readValue(String text) {
        return getValue(decoder(text));
    }

    /** Reads a text of the state of an aggregation. */
    public static @Nullable Object read(String text, Accumulator accumulator) {
        return accumulator instanceof Summaries<?> summaries ? summaries.read(decoder(text)) : readValue(text);
    }

    static void putValue(Encoder out, @Nullable Object value) {
        switch (value) {
            case null -> out.putByte(NULL);
            case Long number -> out.putByte(LONG).putLong(number);
            case Double number -> out.putByte(DOUBLE).putLong(Double.doubleToLongBits(number));
            case String text -> out.putByte(TEXT).putText(text);
            case BigDecimal number -> out.putByte(DECIMAL).putText(number.toString());
            case Interval(int months, int days, long nanos) ->
                out.putByte(INTERVAL).putInt(months).putInt(days).putLong(nanos);
            case ArrayValue array -> {
                out.putByte(ARRAY).putInt(array.lower()).putInt(array.size());
                array.elements().forEach(element -> putValue(out, element));
            }
            default -> throw new IllegalArgumentException("no SQL value is a " + value.getClass());
        }
    }

    static @Nullable Object getValue(Decoder in) {
        int tag = in.getByte();
        return switch (tag) {
            case NULL -> null;
            case LONG -> in.getLong();
            case DOUBLE -> Double.longBitsToDouble(in.getLong());
            case TEXT -> in.getText();
            case DECIMAL -> new BigDecimal(in.getText());
            case INTERVAL -> new Interval(in.getInt(), in.getInt(), in.getLong());
            case ARRAY -> {
                int lower = in.getInt();
                List<@Nullable Object> elements = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    elements.add(getValue(in));
                }
                yield new ArrayValue(elements, lower);
            }
            default -> throw new IllegalArgumentException("unknown tag " + tag);
        };
    }

    private static Decoder decoder(String text) {
        return new Decoder(ByteBuffer.wrap(Base64.getDecoder().decode(text)));
    }
}
