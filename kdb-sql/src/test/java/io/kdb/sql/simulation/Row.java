package io.kdb.sql.simulation;

import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import java.time.Instant;

/**
 * A row of any of the simulation's tables.
 *
 * @param minute its time, since 1970
 * @param arrival breaks ties in time; an update keeps it
 * @param note its value in a column that comes and goes; null without that
 */
record Row(long minute, String sym, long qty, int arrival, String note) {
    static final long HOUR = 60;
    static final long DAY = 24 * HOUR;

    static Instant instant(long minute) {
        return Instant.ofEpochSecond(60 * minute);
    }

    /** A time as a query prints it. */
    static String time(long minute) {
        return Timestamps.format(minute * Nanos.MINUTE);
    }

    /** The start of the bucket that it is in. */
    long floor(long minutes) {
        return minute - minute % minutes;
    }

    /** A row that a view has computed. */
    static Row total(long minute, long qty) {
        return new Row(minute, "", qty, 0, null);
    }

    Row updated(long newMinute, String newSym, long newQty) {
        return new Row(newMinute, newSym, newQty, arrival, note);
    }

    Row withNote(String value) {
        return new Row(minute, sym, qty, arrival, value);
    }

    String sql() {
        return "('" + instant(minute) + "', '" + sym + "', " + qty + ")";
    }

    String text() {
        return time(minute) + "|" + sym + "|" + qty + (note == null ? "" : "|" + note);
    }
}
