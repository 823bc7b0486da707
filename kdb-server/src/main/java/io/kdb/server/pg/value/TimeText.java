package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Period;
import io.kdb.sql.time.Zones;
import java.time.LocalDate;
import java.time.ZoneId;

/** Writes times in PostgreSQL's ISO style: {@code 2026-09-10 15:15:30.25+05:45}. Neighbours share their day and offset. */
final class TimeText {
    private static final int DAY_SECONDS = 86_400;
    private static final int NANO_DIGITS = 9;

    private final ZoneId zone;
    private Period steady = new Period(1, 0);
    private int offsetSeconds;
    private long day;
    private LocalDate date = LocalDate.EPOCH;

    TimeText(ZoneId zone) {
        this.zone = zone;
    }

    void writeDate(long days, Bytes out) {
        if (days != day) {
            day = days;
            date = LocalDate.ofEpochDay(days);
        }
        int year = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
        (year < 10_000 ? out.digits(year, 4) : out.decimal(year)).int8('-');
        out.digits(date.getMonthValue(), 2).int8('-').digits(date.getDayOfMonth(), 2);
        if (date.getYear() <= 0) {
            out.text(" BC");
        }
    }

    /** The fraction of the second is cut to whole steps. */
    void writeTime(long time, long stepNanos, Bytes out) {
        if (time < steady.from() || time > steady.to()) {
            steady = Zones.steadyAround(time, zone);
            offsetSeconds = (int) (Zones.offsetNanos(time, zone) / Nanos.SECOND);
        }
        long local = Math.floorDiv(time, Nanos.SECOND) + offsetSeconds;
        int second = Math.floorMod(local, DAY_SECONDS);
        long nanos = Math.floorMod(time, Nanos.SECOND);
        writeDate(Math.floorDiv(local, DAY_SECONDS), out);
        out.int8(' ').digits(second / 3600, 2).int8(':').digits(second / 60 % 60, 2);
        out.int8(':').digits(second % 60, 2).fraction(nanos - nanos % stepNanos, NANO_DIGITS);

        int offset = Math.abs(offsetSeconds);
        out.int8(offsetSeconds < 0 ? '-' : '+').digits(offset / 3600, 2);
        if (offset % 3600 != 0) {
            out.int8(':').digits(offset / 60 % 60, 2);
        }
        if (offset % 60 != 0) {
            out.int8(':').digits(offset % 60, 2);
        }
    }
}
