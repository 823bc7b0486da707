package io.kdb.sql.differential;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;

/** Values from ranges so narrow that they often meet, for both data and queries. */
final class Literals {
    private static final LocalDateTime MIDNIGHT = LocalDateTime.parse("2026-09-15T00:00");
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

    private Literals() {}

    static Term of(Type type, Dice dice) {
        Sql sql = switch (type) {
            case BOOLEAN -> Sql.of(dice.pick("true", "false"));
            case INTEGER -> Sql.of("(#1)", dice.oneIn(8) ? dice.between(-300, 900) : dice.between(-2, 6));
            case DOUBLE, ROUNDED -> new Sql("(#1)", "(#1)::DOUBLE").with(dice.between(-6, 24) / 4.0);
            case DECIMAL -> Sql.of("(#1)::DECIMAL(10,2)", BigDecimal.valueOf(dice.between(-5, 20) * 15L, 2));
            case TEXT -> Sql.of("'#1'", dice.pick("A", "A", "B", "B", "C", "AB", "ab", "b c ", "é", ""));
            case TIME -> Sql.of("TIMESTAMP '#1'", time(dice));
        };
        return new Term(type, sql);
    }

    static Term nullOf(Type type) {
        String name = switch (type) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> "BIGINT";
            case DOUBLE, ROUNDED -> "DOUBLE";
            case DECIMAL -> "DECIMAL(10,2)";
            case TEXT -> "VARCHAR";
            case TIME -> "TIMESTAMP";
        };
        return Term.of(type, "NULL::#1", name);
    }

    /** Mostly a whole second near midnight, where two partitions meet. */
    static String time(Dice dice) {
        long millis = switch (dice.below(12)) {
            case 0 -> dice.between(-12, 12) * 900_000L;
            case 1 -> dice.between(-90_000, 90_000);
            case 2, 3, 4 -> dice.between(-18, 18) * 5000L;
            default -> dice.between(-10, 10) * 1000L;
        };
        return FORMAT.format(MIDNIGHT.plus(Duration.ofMillis(millis)));
    }
}
