package io.kdb.sql.file.cell;

import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.TimeFormat;
import java.util.Locale;

/** How a column writes its times. */
public sealed interface TimeForm {
    /** What {@code --time-format} means by a text. */
    static TimeForm named(String text) {
        for (Unit unit : Unit.values()) {
            if (unit.option().equalsIgnoreCase(text)) {
                return new Epoch(unit, false);
            }
        }
        return text.equalsIgnoreCase("excel") ? new Serial() : new Formatted(TimeFormat.ofAnySyntax(text));
    }

    /** As a date and a clock, in any way that {@link TimeScanner} knows. */
    record Written() implements TimeForm {}

    /** In a format that the user gave. */
    record Formatted(TimeFormat format) implements TimeForm {}

    /** As the days since the end of 1899, which is how spreadsheets count. */
    record Serial() implements TimeForm {}

    /** As a count since 1970. A unit that was {@code guessed} holds only for values of the size that suggested it. */
    record Epoch(Unit unit, boolean guessed) implements TimeForm {}

    /** The unit of an epoch time. */
    enum Unit {
        S(Nanos.SECOND, "seconds"),
        MS(Nanos.MILLISECOND, "milliseconds"),
        US(Nanos.MICROSECOND, "microseconds"),
        NS(1, "nanoseconds");

        /** The years 1973 and 2103. No count lies between them in two units. */
        private static final double LEAST_SECONDS = 1e8;

        private static final double MOST_SECONDS = 4.2e9;

        final long nanos;
        final String plural;

        Unit(long nanos, String plural) {
            this.nanos = nanos;
            this.plural = plural;
        }

        public long nanos() {
            return nanos;
        }

        String option() {
            return "epoch_" + name().toLowerCase(Locale.ROOT);
        }

        double toSeconds(double count) {
            return count * (double) nanos / Nanos.SECOND;
        }

        boolean isLikely(double count) {
            double seconds = Math.abs(toSeconds(count));
            return seconds >= LEAST_SECONDS && seconds < MOST_SECONDS;
        }
    }
}
