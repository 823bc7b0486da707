package io.kdb.sql.time;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The text forms of timestamps and dates. */
public final class Timestamps {
    /** The most bytes that a timestamp's text takes. */
    public static final int LONGEST_TEXT = 30;

    private static final byte[] TEMPLATE = "0000-00-00T00:00:00.000000000Z".getBytes(US_ASCII);
    private static final int FRACTION_START = 20;

    private Timestamps() {}

    /** The time that a text stands for; {@code zone} applies unless the text has its own. */
    public static long parse(String text, ZoneId zone) {
        return Nanos.of(parseInstant(text, zone));
    }

    /** Like {@link #parse}, for a bound that may lie outside the range of timestamps. */
    public static Instant parseInstant(String text, ZoneId zone) {
        if (text.strip().equalsIgnoreCase("epoch")) {
            return Instant.EPOCH;
        }
        TimeText time = read(text, "timestamp");
        return Zones.resolve(time.local(), time.zoneOr(zone));
    }

    /** The day that a text names, in days since 1970. A time of day is dropped. */
    public static long parseDate(String text) {
        return read(text, "date").local().toLocalDate().toEpochDay();
    }

    /** A time in UTC with 3, 6 or 9 decimals, the fewest that lose nothing. */
    public static String format(long time) {
        byte[] text = new byte[LONGEST_TEXT];
        return new String(text, 0, format(time, text, 0), US_ASCII);
    }

    /** Writes that text where there is room for {@link #LONGEST_TEXT} bytes, and returns where it ends. */
    public static int format(long time, byte[] text, int start) {
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(time, Nanos.DAY));
        long ofDay = Math.floorMod(time, Nanos.DAY);
        System.arraycopy(TEMPLATE, 0, text, start, LONGEST_TEXT);
        put(text, start + 4, date.getYear());
        put(text, start + 7, date.getMonthValue());
        put(text, start + 10, date.getDayOfMonth());
        put(text, start + 13, ofDay / Nanos.HOUR);
        put(text, start + 16, ofDay / Nanos.MINUTE % 60);
        put(text, start + 19, ofDay / Nanos.SECOND % 60);
        put(text, start + FRACTION_START + 9, ofDay % Nanos.SECOND);
        int decimals = ofDay % Nanos.MILLISECOND == 0 ? 3 : ofDay % Nanos.MICROSECOND == 0 ? 6 : 9;
        int end = start + FRACTION_START + decimals;
        text[end] = 'Z';
        return end + 1;
    }

    public static String formatDate(long days) {
        return LocalDate.ofEpochDay(days).toString();
    }

    static TimeText read(String text, String what) {
        TimeText time = TimeText.read(text);
        if (time == null) {
            throw new SqlException(
                    SqlState.INVALID_DATETIME_FORMAT,
                    "'" + text + "' is not a valid " + what
                            + " (write it like '2026-09-10' or '2026-09-10T09:30:00Z')");
        }
        return time;
    }

    private static void put(byte[] text, int end, long number) {
        int position = end;
        for (int rest = (int) number; rest > 0; rest /= 10) {
            text[--position] = (byte) ('0' + rest % 10);
        }
    }
}
