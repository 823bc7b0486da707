package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.Locale;

/** A whole number of one unit of time: {@code 5m} in SAMPLE BY and TOLERANCE, {@code 30 DAYS} in TTL. */
public record Span(Position at, long count, Unit unit) {
    /** The units, each with the case-sensitive letter of its short form. */
    public enum Unit {
        NANOSECOND('n'),
        MICROSECOND('U'),
        MILLISECOND('T'),
        SECOND('s'),
        MINUTE('m'),
        HOUR('h'),
        DAY('d'),
        WEEK('w'),
        MONTH('M'),
        YEAR('y');

        private final char letter;

        Unit(char letter) {
            this.letter = letter;
        }

        public char letter() {
            return letter;
        }
    }

    /** The span as the text of an interval: {@code 5 minutes}. */
    public String inWords() {
        return count + " " + unit.name().toLowerCase(Locale.ROOT) + (count == 1 ? "" : "s");
    }
}
