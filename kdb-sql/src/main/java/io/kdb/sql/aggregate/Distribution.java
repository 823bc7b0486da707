package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.Values;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.jspecify.annotations.Nullable;

/**
 * Doubles to a number of significant digits. A histogram holds only positive integers of a limited range, so there is
 * one for each sign and band of magnitudes. A group is kept exactly for as long as that is smaller.
 */
final class Distribution implements Sketch<Distribution> {
    private static final int MOST_EXACT = 4096;
    private static final int BAND_BITS = 8;

    private static final int UNKNOWN = -1;

    private int digits = UNKNOWN;

    /** The integer that stands for the start of a band; large enough for the digits to survive rounding down. */
    private long unit;

    /** By the value at the start of the band. Zero, the infinities and NaN are each a band. */
    private final NavigableMap<Double, Histogram> bands = new TreeMap<>();

    private Sample recent = new Sample();
    private long histogramBytes;
    private long storedCount;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private double lastStart;
    private @Nullable Histogram lastBand;

    Distribution(int digits) {
        adopt(digits);
    }

    /** One that takes its digits from the first sketch that it is given. */
    static Distribution ofSketches() {
        return new Distribution(UNKNOWN);
    }

    @Override
    public void add(FlatVector[] arguments, int from, int to) {
        recent.add(arguments, from, to);
        flushAbove(MOST_EXACT);
    }

    @Override
    public void merge(Distribution other) {
        adopt(other.digits);
        countStored(other.storedCount);
        other.bands.forEach((start, histogram) -> band(start).add(histogram));
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
        recent.merge(other.recent);
        flushAbove(MOST_EXACT);
    }

    @Nullable
    Double percentile(double fraction) {
        if (bands.isEmpty()) {
            long size = recent.size();
            return size == 0 ? null : Values.fromOrderedBits(recent.select(Percentiles.index(fraction, size)));
        }
        flushAbove(0);
        if (fraction == 0 || fraction == 1) {
            return Values.fromOrderedBits(fraction == 0 ? least : greatest);
        }
        long index = Percentiles.index(
                fraction,
                bands.values().stream().mapToLong(Histogram::getTotalCount).sum());
        for (Map.Entry<Double, Histogram> band : bands.entrySet()) {
            long count = band.getValue().getTotalCount();
            if (index < count) {
                double start = band.getKey();
                double value =
                        start * ((double) valueAt(band.getValue(), start < 0 ? count - 1 - index : index) / unit);
                return Values.fromOrderedBits(Math.clamp(Values.orderedBits(value), least, greatest));
            }
            index -= count;
        }
        throw new IllegalStateException("the bands lack " + index + " values");
    }

    /**
     * An entry is the digits, and then 0 and a recent value, or 1, the extremes, a band's start, and a value in it with
     * its count.
     */
    @Override
    public void write(Supplier<Encoder> entries) {
        recent.write(() -> entries.get().putByte(digits).putByte(0));
        bands.forEach((start, histogram) -> {
            for (HistogramIterationValue step : histogram.recordedValues()) {
                entries.get()
                        .putByte(digits)
                        .putByte(1)
                        .putLong(least)
                        .putLong(greatest)
                        .putLong(Double.doubleToLongBits(start))
                        .putLong(histogram.lowestEquivalentValue(step.getValueIteratedTo()))
                        .putLong(step.getCountAtValueIteratedTo());
            }
        });
    }

    @Override
    public void readEntry(Decoder in) {
        adopt(in.getByte());
        if (in.getByte() == 0) {
            recent.readEntry(in);
            return;
        }
        least = Math.min(least, in.getLong());
        greatest = Math.max(greatest, in.getLong());
        band(Double.longBitsToDouble(in.getLong())).recordValueWithCount(in.getLong(), in.getLong());
    }

    @Override
    public long heapBytes() {
        return recent.heapBytes() + histogramBytes;
    }

    @Override
    public SketchText format() {
        return SketchText.PERCENTILE;
    }

    @Override
    public int precision() {
        return digits;
    }

    @Override
    public boolean isEmpty() {
        return bands.isEmpty() && recent.size() == 0;
    }

    /**
     * The digits, and then 0 and the values in order, or 1, the extremes, and each band: its start, each of its values
     * after its count, and a 0. Values and counts are variable in length, and a value is a step from the one before.
     */
    @Override
    public void store(Encoder out) {
        out.putByte(digits).putByte(bands.isEmpty() ? 0 : 1);
        if (bands.isEmpty()) {
            LongStream.Builder values = LongStream.builder();
            recent.forEach(values);
            Steps.write(values.build().sorted().toArray(), out);
            return;
        }
        flushAbove(0);
        out.putLong(least).putLong(greatest);
        bands.forEach((start, histogram) -> {
            out.putLong(Double.doubleToLongBits(start));
            long last = 0;
            for (HistogramIterationValue step : histogram.recordedValues()) {
                long value = histogram.lowestEquivalentValue(step.getValueIteratedTo());
                Steps.put(step.getCountAtValueIteratedTo(), out);
                Steps.put(value - last, out);
                last = value;
            }
            Steps.put(0, out);
        });
    }

    @Override
    public void addStored(Decoder in) {
        int stored = in.getByte();
        Objects.checkIndex(stored, Percentiles.MOST_DIGITS + 1);
        adopt(stored);
        if (in.getByte() == 0) {
            Steps.read(in, recent::add);
        } else {
            least = Math.min(least, in.getLong());
            greatest = Math.max(greatest, in.getLong());
            if (least > greatest) {
                throw new IllegalArgumentException("the extremes are out of order");
            }
            while (in.hasMore()) {
                addStoredBand(in);
            }
        }
        flushAbove(MOST_EXACT);
    }

    private void addStoredBand(Decoder in) {
        Histogram histogram = band(Double.longBitsToDouble(in.getLong()));
        long count = Steps.get(in);
        long value = 0;
        do {
            value += Steps.get(in);
            countStored(Objects.checkIndex(count - 1, Long.MAX_VALUE) + 1);
            histogram.recordValueWithCount(value, count);
            count = Steps.get(in);
        } while (count != 0);
    }

    /** A stored sketch may claim any count, and a rank is computed in doubles. */
    private void countStored(long count) {
        if (count > Values.EXACT_IN_DOUBLE - storedCount) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "the sketches stand for more than 2^53 values in all");
        }
        storedCount += count;
    }

    private void adopt(int others) {
        if (digits == UNKNOWN && others != UNKNOWN) {
            digits = others;
            unit = Long.highestOneBit(4 * (long) Math.pow(10, digits));
        } else if (others != UNKNOWN && others != digits) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a sketch of " + Math.min(digits, others) + " digit(s) cannot be merged with one of "
                            + Math.max(digits, others) + "; give approx_percentile_state() the same digits for both");
        }
    }

    private static long valueAt(Histogram histogram, long index) {
        for (HistogramIterationValue step : histogram.recordedValues()) {
            if (step.getTotalCountToThisValue() > index) {
                return histogram.medianEquivalentValue(step.getValueIteratedTo());
            }
        }
        return histogram.getMaxValue();
    }

    private void flushAbove(int count) {
        if (recent.size() > count) {
            recent.forEach(this::record);
            recent = new Sample();
        }
    }

    private void record(long ordered) {
        least = Math.min(least, ordered);
        greatest = Math.max(greatest, ordered);
        double value = Values.fromOrderedBits(ordered);
        if (value == 0 || !Double.isFinite(value)) {
            band(value).recordValue(unit);
        } else {
            double start = Math.copySign(Math.scalb(1.0, Math.getExponent(value) & -BAND_BITS), value);
            band(start).recordValue((long) (value / start * unit));
        }
    }

    private Histogram band(double start) {
        if (lastBand == null || start != lastStart) {
            lastStart = start;
            lastBand = bands.computeIfAbsent(start, _ -> {
                Histogram histogram = new Histogram(unit << BAND_BITS, digits);
                histogramBytes += histogram.getEstimatedFootprintInBytes();
                return histogram;
            });
        }
        return lastBand;
    }
}
