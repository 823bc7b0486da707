package io.kdb.sql.view.rewrite;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random queries on the table {@code t} of {@link RewritePropertyTest}. Each has a full order, and sums without rounding. */
record RewriteQueries(Random random) {
    private static final Instant START = Instant.parse("2026-03-05T00:00:00Z");

    String next() {
        return switch (random.nextInt(12)) {
            case 0 ->
                "SELECT ts, sym, px FROM t WHERE buyer = " + buyer() + and()
                        + oneOf("", " LIMIT 5", " ORDER BY ts DESC");
            case 1 -> "SELECT ts, " + aggregates() + " FROM t WHERE buyer = " + buyer() + and() + " SAMPLE BY 1d";
            case 2 -> "SELECT " + aggregates() + " FROM t WHERE true" + and();
            case 3 -> nested();
            case 4, 5 -> {
                String key = oneOf(
                        "sym", "lower(sym)", "to_date(ts)", "hour(ts)", "date_trunc('week', ts)", "buyer", "qty > 4");
                yield "SELECT " + key + ", sym, " + aggregates() + " FROM t WHERE true" + and() + " GROUP BY 1, 2"
                        + oneOf("", "", " HAVING count(*) > 3") + " ORDER BY 1, 2";
            }
            default ->
                "SELECT ts, " + oneOf("", "sym, ", "sym, ", "sym, buyer, ") + aggregates() + " FROM t WHERE true"
                        + and() + " SAMPLE BY " + buckets();
        };
    }

    /** A grouping that the steps above it read again for other times or keys. */
    private String nested() {
        String days = "(SELECT ts, sym, sum(qty) AS v FROM t WHERE true" + and() + " SAMPLE BY 1d)";
        return oneOf(
                "SELECT * FROM (SELECT ts, sym, lag(v) OVER (PARTITION BY sym ORDER BY ts) FROM " + days
                        + ") WHERE ts >= " + time(),
                "SELECT a.ts, a.sym, b.v FROM t a ASOF JOIN " + days + " b ON (sym) WHERE a.buyer = " + buyer(),
                "SELECT a.ts, a.sym, b.v FROM " + days + " a JOIN " + days
                        + " b ON a.ts = b.ts AND a.sym = b.sym ORDER BY 1, 2",
                "SELECT ts, max(v) FROM " + days + " SAMPLE BY 2d",
                "SELECT s, (SELECT sum(qty) FROM t WHERE sym = s" + and()
                        + ") FROM (VALUES ('A'), ('Z')) v(s) ORDER BY 1",
                "SELECT count(*) FROM t WHERE sym IN (SELECT sym FROM t GROUP BY sym HAVING max(px) > 48)" + and(),
                "SELECT DISTINCT sym FROM t WHERE true" + and() + " ORDER BY 1");
    }

    private String buckets() {
        return oneOf("6h", "6h", "1d", "1d", "12h", "2d", "1w", "1M", "9h", "1h")
                + oneOf("", "", "", " FILL(NULL)")
                + oneOf(
                        "",
                        "",
                        "",
                        "",
                        " ALIGN TO CALENDAR TIME ZONE 'America/Chicago'",
                        " ALIGN TO CALENDAR TIME ZONE 'Asia/Dhaka'",
                        " ALIGN TO CALENDAR WITH OFFSET '06:00'");
    }

    private String aggregates() {
        return Stream.generate(() -> oneOf(
                        "count(*)",
                        "count(*)",
                        "sum(qty)",
                        "sum(qty)",
                        "count(px)",
                        "sum(px)",
                        "min(px)",
                        "max(px)",
                        "first(px)",
                        "last(px)",
                        "last_not_null(px)",
                        "avg(px)",
                        "avg(qty)",
                        "vwap(px, qty)",
                        "median(px)",
                        "sum(fee)",
                        "count(DISTINCT sym)",
                        "max(ts)",
                        "approx_count_distinct(buyer)",
                        "approx_percentile(px, 0.7)",
                        "sum(qty) FILTER (WHERE qty > 4)",
                        "first(px) FILTER (WHERE qty > 4)",
                        "last(px) FILTER (WHERE sym = 'A')"))
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining(", "));
    }

    private String and() {
        return Stream.generate(() -> " AND "
                        + oneOf(
                                "sym = 'A'",
                                "sym = 'B'",
                                "sym IN ('A', 'B')",
                                "sym <> 'C'",
                                "sym IS NULL",
                                "qty > 4",
                                "qty > 6",
                                "ts >= " + time(),
                                "ts < " + time(),
                                "ts > " + time(),
                                "ts <= " + time(),
                                "ts IN " + day(),
                                "(ts IN " + day() + " OR ts >= " + time() + ")",
                                "to_date(ts) <> " + day()))
                .limit(random.nextInt(3))
                .collect(Collectors.joining());
    }

    String buyer() {
        return "'b" + random.nextInt(3) + "'";
    }

    /** The week has a change of the clocks in America. */
    String time() {
        return "'" + START.plus(Duration.ofMinutes(90L * random.nextInt(7 * 16))) + "'";
    }

    String day() {
        return "'" + LocalDate.ofInstant(START, ZoneOffset.UTC).plusDays(random.nextInt(7)) + "'";
    }

    String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
