package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * Computes an integer from what a zone's clocks show at the time in the last argument. It asks the calendar only when a
 * time falls on another day, or past a change of the clocks.
 */
final class CalendarKernel implements Kernel {
    private final ZoneId zone;
    private final Reader reader;
    private final VectorBuffer buffer = new VectorBuffer();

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

    CalendarKernel(ZoneId zone, Reader reader) {
        this.zone = zone;
        this.reader = reader;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        LongVector times = arguments[arguments.length - 1].longs(size);
        long[] in = times.values();
        long[] out = buffer.longs(size);
        for (int i = 0; i < size; i++) {
            if (in[i] < start || in[i] >= end) {
                enter(in[i]);
            }
            out[i] = reader.read(date, nanosOfDayAtStart + (in[i] - start));
        }
        return new LongVector(out, times.nulls());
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
}
