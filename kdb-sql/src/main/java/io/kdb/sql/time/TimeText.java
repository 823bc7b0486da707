package io.kdb.sql.time;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A time as it was written: {@code 2026-09-10T10:15:30.25+05:45}, or any beginning of that down to the year. A space
 * may stand for the {@code T}, slashes for the hyphens, and a zone's name for the offset.
 *
 * @param precision the unit of the last field that was written
 * @param zone absent if none was written
 */
record TimeText(
        LocalDateTime local, ChronoUnit precision, @Nullable ZoneId zone) {
    /** The time that a text stands for, or {@code null} if it is not one. */
    static @Nullable TimeText read(String text) {
        try {
            return new Scanner(text.strip()).read();
        } catch (DateTimeException _) {
            return null;
        }
    }

    ZoneId zoneOr(ZoneId fallback) {
        return zone == null ? fallback : zone;
    }

    private static final class Scanner {
        private static final int FRACTION_DIGITS = 9;

        private final String text;
        private int position;
        private ChronoUnit precision = ChronoUnit.YEARS;

        Scanner(String text) {
            this.text = text;
        }

        @Nullable
        TimeText read() {
            int year = digits(4);
            if (position != 4) {
                return null;
            }
            int month = field(ChronoUnit.YEARS, "-/", ChronoUnit.MONTHS, 1);
            int day = field(ChronoUnit.MONTHS, "-/", ChronoUnit.DAYS, 1);
            int hour = field(ChronoUnit.DAYS, "Tt ", ChronoUnit.HOURS, 0);
            int minute = field(ChronoUnit.HOURS, ":", ChronoUnit.MINUTES, 0);
            int second = field(ChronoUnit.MINUTES, ":", ChronoUnit.SECONDS, 0);
            LocalDateTime local = LocalDateTime.of(year, month, day, hour, minute, second, fraction());
            if (position == text.length()) {
                return new TimeText(local, precision, null);
            }
            boolean hasDay = precision.compareTo(ChronoUnit.DAYS) <= 0;
            return hasDay ? new TimeText(local, precision, ZoneId.of(zoneName())) : null;
        }

        private String zoneName() {
            String name = text.substring(position).stripLeading();
            return name.length() <= "UTC".length() ? name.toUpperCase(Locale.ROOT) : name;
        }

        private int field(ChronoUnit after, String separators, ChronoUnit unit, int absent) {
            if (precision != after || !skipBeforeDigit(separators)) {
                return absent;
            }
            precision = unit;
            return digits(2);
        }

        private int fraction() {
            if (precision != ChronoUnit.SECONDS || !skipBeforeDigit(".")) {
                return 0;
            }
            int start = position;
            int value = digits(FRACTION_DIGITS);
            int count = position - start;
            precision = count <= 3 ? ChronoUnit.MILLIS : count <= 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
            return value * Math.powExact(10, FRACTION_DIGITS - count);
        }

        private boolean skipBeforeDigit(String separators) {
            boolean found = isDigit(position + 1) && separators.indexOf(text.charAt(position)) >= 0;
            position += found ? 1 : 0;
            return found;
        }

        private int digits(int most) {
            int value = 0;
            for (int end = position + most; position < end && isDigit(position); position++) {
                value = value * 10 + (text.charAt(position) - '0');
            }
            return value;
        }

        private boolean isDigit(int index) {
            return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
        }
    }
}
