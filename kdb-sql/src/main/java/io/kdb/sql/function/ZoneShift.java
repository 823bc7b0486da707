package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import io.kdb.sql.time.Zones;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds when the clocks of one zone, the target, show what those of another show at a given time. Between two changes of
 * the clocks that is one addition, and a stored block that lies there stays packed.
 */
final class ZoneShift implements Kernel {
    private final int timeArgument;
    private final boolean namesTarget;
    private final VectorBuffer buffer = new VectorBuffer();
    private ZoneId source;
    private ZoneId target;
    private @Nullable Object name;

    /** The times from {@code first} to {@code last} move by {@code shift}, and stay within the range of times. */
    private long first = Long.MAX_VALUE;

    private long last = Long.MIN_VALUE;
    private long shift;

    private ZoneShift(int timeArgument, boolean namesTarget, ZoneId other) {
        this.timeArgument = timeArgument;
        this.namesTarget = namesTarget;
        source = other;
        target = other;
    }

    /** For a call of two arguments, one a time and the other the name of the zone in which it is read. */
    static Kernel fromNamed(int timeArgument, ZoneId target) {
        return new ZoneShift(timeArgument, false, target);
    }

    /** For a call with a time and the name of the target. */
    static Kernel toNamed(ZoneId source) {
        return new ZoneShift(0, true, source);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        Vector names = arguments[1 - timeArgument];
        boolean oneZone = NullMarks.isScalar(names);
        if (oneZone && arguments[timeArgument] instanceof PackedVector packed) {
            use(names.get(0));
            if (enter(packed.packing().min()) && packed.packing().max() <= last) {
                return packed.plus(shift, buffer);
            }
        }
        LongVector times = arguments[timeArgument].longs(size);
        long[] in = times.values();
        long[] out = buffer.longs(size);
        boolean[] nulls = oneZone ? times.nulls() : withNullNames(times, names, size);
        boolean named = false;
        for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            if (!named) {
                use(names.get(row));
                named = oneZone;
            }
            if (!enter(in[row])) {
                throw Nanos.outOfRange(Nanos.toInstant(in[row]).plusNanos(shift).toString());
            }
            out[row] = in[row] + shift;
        }
        return new LongVector(out, nulls);
    }

    private boolean[] withNullNames(LongVector times, Vector names, int size) {
        boolean[] nulls = NullMarks.writable(times.nulls(), size, buffer);
        for (int row = 0; row < size; row++) {
            nulls[row] |= names.isNull(row);
        }
        return nulls;
    }

    private void use(@Nullable Object zoneName) {
        if (!Objects.equals(zoneName, name)) {
            ZoneId zone = Zones.parse(String.valueOf(zoneName));
            source = namesTarget ? source : zone;
            target = namesTarget ? zone : target;
            name = zoneName;
            first = Long.MAX_VALUE;
            last = Long.MIN_VALUE;
        }
    }

    /** Finds a time's shift. Returns false if that moves it out of range. */
    private boolean enter(long time) {
        return (time >= first && time <= last) || findStretch(time);
    }

    private boolean findStretch(long time) {
        Instant moved = Zones.resolve(Nanos.toLocal(time, source), target);
        shift = Duration.between(Nanos.toInstant(time), moved).toNanos();
        if (!Nanos.fits(moved)) {
            first = Long.MAX_VALUE;
            last = Long.MIN_VALUE;
            return false;
        }
        first = time;
        last = time;
        boolean skipped = !Nanos.toLocal(time + shift, target).equals(Nanos.toLocal(time, source));
        if (!skipped) {
            Period here = Zones.steadyAround(time, source);
            Period there = Zones.steadyAround(time + shift, target);
            long lastThere = Nanos.saturatedAdd(there.to(), -repeatedAfter(moved));
            first = Math.max(here.from(), Nanos.saturatedAdd(there.from(), -shift));
            last = Math.max(time, Math.min(here.to(), Nanos.saturatedAdd(lastThere, -shift)));
        }
        return true;
    }

    /** How far the target's clocks are set back at their next change. Such readings stand for their second time. */
    private long repeatedAfter(Instant instant) {
        ZoneOffsetTransition next = target.getRules().nextTransition(instant);
        return next == null || next.isGap() ? 0 : -next.getDuration().toNanos();
    }
}
