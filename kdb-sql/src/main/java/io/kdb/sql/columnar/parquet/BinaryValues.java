package io.kdb.sql.columnar.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.function.Decimals;
import io.kdb.sql.function.ValueText;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Texts as UTF-8, and decimals as big-endian integers of one length. */
record BinaryValues(boolean isDecimal, List<byte[]> bytes, int @Nullable [] ids) implements ChunkValues {
    /** Longer bounds would swell the footer, which a reader takes in whole. */
    private static final int LONGEST_BOUND = 256;

    static BinaryValues of(Field field, FlatVector values, int count) {
        int most = field.leaf().equals(DataType.SYMBOL) ? count : ChunkValues.mostEntries(count);
        Map<Object, Integer> known = new LinkedHashMap<>();
        int[] ids = new int[count];
        Object previous = null;
        int id = 0;
        for (int i = 0; i < count && known.size() <= most; i++) {
            Object value = Objects.requireNonNull(values.get(i));
            if (!value.equals(previous)) {
                previous = value;
                id = known.computeIfAbsent(value, _ -> known.size());
            }
            ids[i] = id;
        }
        if (count > 0 && known.size() <= most) {
            return ofEntries(field, List.copyOf(known.keySet()), ids);
        }
        return ofEntries(
                field,
                IntStream.range(0, count)
                        .mapToObj(i -> Objects.requireNonNull(values.get(i)))
                        .toList(),
                null);
    }

    private static BinaryValues ofEntries(Field field, List<Object> entries, int @Nullable [] ids) {
        DataType type = field.leaf();
        boolean isDecimal = type.kind() == DataType.Kind.DECIMAL;
        int length = field.decimalBytes();
        List<byte[]> bytes = entries.stream()
                .map(entry -> isDecimal
                        ? widened(Decimals.fit((BigDecimal) entry, type).unscaledValue(), length)
                        : ValueText.format(entry, type).getBytes(UTF_8))
                .toList();
        return new BinaryValues(isDecimal, bytes, ids);
    }

    private static byte[] widened(BigInteger value, int length) {
        byte[] own = value.toByteArray();
        byte[] wide = new byte[length];
        Arrays.fill(wide, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(own, 0, wide, length - own.length, own.length);
        return wide;
    }

    @Override
    public int entries() {
        return bytes.size();
    }

    @Override
    public void writePlain(int from, int to, PageBytes page) {
        for (byte[] entry : bytes.subList(from, to)) {
            page.putNumber(entry.length, isDecimal ? 0 : Integer.BYTES);
            page.put(entry);
        }
    }

    @Override
    public void setBounds(Statistics statistics) {
        Comparator<byte[]> order = isDecimal ? Comparator.comparing(BigInteger::new) : Arrays::compareUnsigned;
        byte[] least = Collections.min(bytes, order);
        byte[] greatest = Collections.max(bytes, order);
        if (Math.max(least.length, greatest.length) <= LONGEST_BOUND) {
            statistics.setMin_value(least).setMax_value(greatest);
        }
    }
}
