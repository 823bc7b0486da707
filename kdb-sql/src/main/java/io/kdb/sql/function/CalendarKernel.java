package io.kdb.sql.function;

import io.kdb.sql.eval.BucketKernel;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.RunVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * Computes an integer from what a zone's clocks show at the time in the last argument. It asks the calendar only when a
 * time falls on another day, or past a change of the clocks. In a stored block it searches for the rows at which the
 * result may change, and gives runs.
 */
final class CalendarKernel implements Kernel {
    private final ZoneId zone;
    private final long unitNanos;
    private final Reader reader;
    private final Kernel steps;
    private final VectorBuffer buffer = new VectorBuffer();
    private final VectorBuffer expansion = new VectorBuffer();

    /** The times from {@code start} to before {@code end} are on {@code date}, and the clocks run evenly through them. */
    private long start;

    private long end;
    private long nanosOfDayAtStart;
    private LocalDate date = LocalDate.EPOCH;

    /** A function of a reading of the clocks. */
    @FunctionalInterface
    interface Reader {
        long read(LocalDate date, long nanosOfDay);
    }

    /** @param unitNanos a divisor of a day, such that the reader has one value within each such part of a date */
    CalendarKernel(ZoneId zone, long unitNanos, Reader reader) {
        this.zone = zone;
        this.unitNanos = unitNanos;
        this.reader = reader;
        steps = new BucketKernel(new Steps());
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        Vector times = arguments[arguments.length - 1];
        if (times instanceof PackedVector && unitNanos >= Nanos.MINUTE) {
            times = steps.apply(new Vector[] {times}, size);
            if (times.isConstant()) {
                return new RunVector(1, new int[] {size}, new long[] {read(times.getLong(0))}, expansion);
            }
            if (times instanceof RunVector runs) {
                return new RunVector(runs.runs(), runs.ends(), read(runs.values(), runs.runs()), expansion);
            }
        }
        LongVector flat = times.longs(size);
        return new LongVector(read(flat.values(), size), flat.nulls());
    }

    private long[] read(long[] times, int count) {
        long[] out = buffer.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = i > 0 && times[i] == times[i - 1] ? out[i - 1] : read(times[i]);
        }
        return out;
    }

    private long read(long time) {
        long nanosOfDay = nanosOfDay(time);
        return reader.read(date, nanosOfDay);
    }

    private long nanosOfDay(long time) {
        if (time < start || time >= end) {
            enter(time);
        }
        return nanosOfDayAtStart + (time - start);
    }

    private void enter(long time) {
        LocalDateTime local = Nanos.toLocal(time, zone);
        long nanosOfDay = local.toLocalTime().toNanoOfDay();
        Period steady = Zones.steadyAround(time, zone);
        date = local.toLocalDate();
        start = Math.max(steady.from(), Nanos.saturatedAdd(time, -nanosOfDay));
        end = Math.min(Nanos.saturatedAdd(steady.to(), 1), Nanos.saturatedAdd(time, Nanos.DAY - nanosOfDay));
        nanosOfDayAtStart = nanosOfDay - (time - start);
    }

    /** The units of each date, cut also where the clocks are changed. */
    private final class Steps implements Buckets {
        @Override
        public long floor(long time) {
            long elapsed = nanosOfDay(time) % unitNanos;
            return Math.max(start, Nanos.saturatedAdd(time, -elapsed));
        }

        @Override
        public long next(long time) {
            long elapsed = nanosOfDay(time) % unitNanos;
            return Math.min(end, Nanos.saturatedAdd(time, unitNanos - elapsed));
        }

        @Override
        public long typicalNanos() {
            return unitNanos;
        }

        @Override
        public boolean isUtc() {
            return Zones.isUtc(zone);
        }
    }
}
