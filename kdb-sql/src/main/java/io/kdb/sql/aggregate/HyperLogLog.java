package io.kdb.sql.aggregate;

import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.math.BigDecimal;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Estimates a number of distinct values in 16 KiB, with a standard error of 0.8%. A few are counted exactly. */
final class HyperLogLog implements Sketch<HyperLogLog> {
    private static final int INDEX_BITS = 14;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int MOST_EXACT = 1024;

    private final DataType type;

    /** The values that the registers do not have yet. */
    private DistinctValues recent;

    /** For each prefix of a hash, the latest place at which the rest of one had its first set bit. */
    private byte[] registers = {};

    HyperLogLog(DataType type) {
        this.type = type;
        recent = new DistinctValues(type);
    }

    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        if (registers.length > 0 && arguments[0] instanceof LongVector values) {
            for (int row = from; row < to; row++) {
                if (!values.isNull(row)) {
                    register(values.values()[row]);
                }
            }
        } else {
            recent.add(arguments, from, to);
            flushIfMany();
        }
    }

    @Override
    public void merge(HyperLogLog other) {
        if (registers.length < other.registers.length) {
            registers = new byte[REGISTERS];
        }
        for (int i = 0; i < other.registers.length; i++) {
            registers[i] = (byte) Math.max(registers[i], other.registers[i]);
        }
        recent.merge(other.recent);
        flushIfMany();
    }

    /** Ertl's estimator, which needs no table of corrections for small counts. */
    long estimate() {
        settle();
        if (registers.length == 0) {
            return recent.count();
        }
        double sum = 0;
        double unset = 0;
        for (byte register : registers) {
            sum += register == 0 ? 0 : Math.scalb(1.0, -register);
            unset += register == 0 ? 1.0 / REGISTERS : 0;
        }
        double correction = unset;
        double weight = 1;
        for (double power = unset * unset; power > 0 && power < 1; power *= power) {
            correction += weight * power;
            weight *= 2;
        }
        return Math.round((double) REGISTERS * REGISTERS / (2 * Math.log(2)) / (sum + REGISTERS * correction));
    }

    /** An entry is 0 and a recent value, or 1 and all the registers. */
    @Override
    public void write(Supplier<Encoder> entries) {
        recent.write(() -> entries.get().putByte(0));
        if (registers.length > 0) {
            entries.get().putByte(1).room(REGISTERS).put(registers);
        }
    }

    @Override
    public void readEntry(Decoder in) {
        if (in.getByte() == 0) {
            recent.readEntry(in);
            return;
        }
        registers = new byte[REGISTERS];
        for (int i = 0; i < REGISTERS; i++) {
            registers[i] = in.getByte();
        }
    }

    @Override
    public long heapBytes() {
        return recent.heapBytes() + registers.length;
    }

    @Override
    public SketchText format() {
        return SketchText.DISTINCT;
    }

    @Override
    public int precision() {
        return INDEX_BITS;
    }

    @Override
    public boolean isEmpty() {
        return registers.length == 0 && recent.count() == 0;
    }

    /** It is 0 and the numbers and digests in order, or 1 and all the registers. */
    @Override
    public void store(Encoder out) {
        settle();
        if (registers.length > 0) {
            out.putByte(1).room(REGISTERS).put(registers);
        } else {
            LongStream.Builder words = LongStream.builder();
            forEachWord(words);
            Steps.write(words.build().sorted().toArray(), out.putByte(0));
        }
    }

    @Override
    public void addStored(Decoder in) {
        if (in.getByte() == 0) {
            Steps.read(in, registers.length > 0 ? this::register : recent::addNumber);
            flushIfMany();
            return;
        }
        registers = registers.length == 0 ? new byte[REGISTERS] : registers;
        for (int i = 0; i < REGISTERS; i++) {
            registers[i] = (byte) Math.max(registers[i], in.getByte());
        }
    }

    private void flushIfMany() {
        if (recent.count() > 2 * MOST_EXACT) {
            settle();
        }
    }

    /**
     * Brings it to the one form that its values have, however they came. Until then a text may count twice: as itself,
     * and as its digest from a stored sketch.
     */
    private void settle() {
        if (registers.length == 0) {
            DistinctValues words = new DistinctValues(type);
            forEachWord(words::addNumber);
            recent = words;
            registers = words.count() > MOST_EXACT ? new byte[REGISTERS] : registers;
        }
        if (registers.length > 0) {
            forEachWord(this::register);
            recent = new DistinctValues(type);
        }
    }

    private void forEachWord(LongConsumer action) {
        recent.forEach(action, value -> action.accept(digest(textOf(value))));
    }

    /** Equal for just the values that compare as the same. Stored sketches hold its digests, so it may never change. */
    private static String textOf(Object value) {
        return switch (value) {
            case String text -> text;
            case Long number -> number.toString();
            case Double number -> Long.toString(Values.orderedBits(number));
            case BigDecimal number -> number.stripTrailingZeros().toString();
            case Interval span -> span.length().days() + " " + span.length().nanos();
            case ArrayValue array ->
                array.elements().stream()
                        .map(element -> element == null ? " " : " " + digest(textOf(element)))
                        .collect(Collectors.joining("", Integer.toString(array.lower()), ""));
            default -> throw new IllegalArgumentException("no SQL value is a " + value.getClass());
        };
    }

    private void register(long word) {
        long hash = mix(word);
        int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
        registers[index] = (byte) Math.max(registers[index], Long.numberOfLeadingZeros(hash << INDEX_BITS | 1) + 1);
    }

    private static long digest(String text) {
        long digest = text.length();
        for (int i = 0; i < text.length(); i++) {
            digest = mix(digest) + text.charAt(i);
        }
        return digest;
    }

    /** The output step of SplitMix64. */
    private static long mix(long word) {
        long bits = word + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
