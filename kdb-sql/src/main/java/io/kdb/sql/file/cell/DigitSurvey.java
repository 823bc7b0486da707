package io.kdb.sql.file.cell;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Whether the plain numbers of a column could be times: counts since 1970, or dates or clocks with no separators. */
final class DigitSurvey {
    private static final TimeForm.Unit[] UNITS = TimeForm.Unit.values();
    private static final int DATE_DIGITS = 8;
    private static final int SHORT_CLOCK_DIGITS = 4;
    private static final int CLOCK_DIGITS = 6;
    private static final long YEAR_1990 = Instant.parse("1990-01-01T00:00:00Z").getEpochSecond();
    private static final double LEAST_STEP_SECONDS = 0.001;

    /** The years 1954 and 2119 as a spreadsheet counts them. */
    private static final int LEAST_SERIAL = 20_000;

    private static final int MOST_SERIAL = 80_000;

    private final TimeScanner scanner = new TimeScanner(DateOrder.UNKNOWN);
    private final long[] likelyIn = new long[UNITS.length];
    private long count;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;
    private double previous;
    private boolean rises;
    private boolean falls;
    private int longest;
    private long shortClocks;
    private long longClocks;

    long compactDates;
    long compactWithClock;

    void add(NumberScanner number, byte[] bytes, int start, int end) {
        double value = number.toDouble();
        for (TimeForm.Unit unit : UNITS) {
            likelyIn[unit.ordinal()] += unit.isLikely(value) && !number.hasGroups() ? 1 : 0;
        }
        rises |= count > 0 && value > previous;
        falls |= count > 0 && value < previous;
        previous = value;
        least = Math.min(least, value);
        most = Math.max(most, value);
        count++;
        longest = Math.max(longest, end - start);
        if (end - start <= CLOCK_DIGITS) {
            shortClocks += scanner.scanClock(bytes, start, end, SHORT_CLOCK_DIGITS) ? 1 : 0;
            longClocks += scanner.scanClock(bytes, start, end, CLOCK_DIGITS) ? 1 : 0;
        } else if (end - start >= DATE_DIGITS && startsCentury(bytes, start) && scanner.scan(bytes, start, end)) {
            compactDates++;
            compactWithClock += scanner.hasClock() ? 1 : 0;
        }
    }

    /** The unit in which most of the numbers are likely times, if half of them are in some unit. */
    TimeForm.@Nullable Unit unit() {
        TimeForm.Unit best = UNITS[0];
        long total = 0;
        for (TimeForm.Unit unit : UNITS) {
            best = likelyIn(unit) > likelyIn(best) ? unit : best;
            total += likelyIn(unit);
        }
        return total > 0 && 2 * total >= count ? best : null;
    }

    long likelyIn(TimeForm.Unit unit) {
        return likelyIn[unit.ordinal()];
    }

    /** Whether they move as times do, and no id or amount would: in order, through the past, and not one by one. */
    boolean movesLikeTime(TimeForm.Unit unit) {
        double step = (most - least) / (double) (count - 1);
        return rises != falls
                && step > 1
                && unit.toSeconds(step) >= LEAST_STEP_SECONDS
                && unit.toSeconds(least) >= YEAR_1990
                && unit.toSeconds(most)
                        <= (double) Instant.now().plus(1, ChronoUnit.DAYS).getEpochSecond();
    }

    boolean maybeSerialDates() {
        return count > 0 && least >= LEAST_SERIAL && most <= MOST_SERIAL;
    }

    /** 4 if all are times of day as hhmm, 6 if as hhmmss, and else 0. */
    int clockDigits() {
        if (longest == SHORT_CLOCK_DIGITS && shortClocks == count) {
            return SHORT_CLOCK_DIGITS;
        }
        return longest == CLOCK_DIGITS && longClocks == count ? CLOCK_DIGITS : 0;
    }

    private static boolean startsCentury(byte[] bytes, int start) {
        return (bytes[start] == '1' && bytes[start + 1] == '9') || (bytes[start] == '2' && bytes[start + 1] == '0');
    }
}
