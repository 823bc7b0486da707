package io.kdb.sql.simulation;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The simulation's views: each one's query, and the same again in plain Java. Each leaves out small quantities. */
enum View {
    BARS(
            "MATERIALIZED VIEW bars",
            "ticks",
            "SELECT ts, sym, first(qty) AS open, sum(qty) AS volume FROM ticks WHERE qty > %d SAMPLE BY 6h"),
    DAYS("MATERIALIZED VIEW days", "bars", "SELECT ts, sum(volume) AS volume FROM bars WHERE volume > %d SAMPLE BY 1d"),
    WORTH(
            "MATERIALIZED VIEW worth REFRESH AUTO",
            "ticks",
            "SELECT t.ts, t.sym, t.qty * l.qty AS worth FROM ticks t LEFT JOIN lots l ON t.sym = l.sym WHERE t.qty > %d"),
    TREND(
            "MATERIALIZED VIEW trend REFRESH AUTO",
            "quotes",
            "SELECT ts, sym, floor(1000 * ema(qty, 3) OVER (PARTITION BY sym ORDER BY ts) + 0.123) AS ema FROM quotes WHERE qty > %d"),
    REPORT(
            "MATERIALIZED VIEW report REFRESH AUTO ON MANUAL EMPTY",
            "quotes",
            "SELECT ts, sum(qty) AS qty FROM quotes WHERE qty > %d SAMPLE BY 1d"),
    HISTORY(
            "MATERIALIZED VIEW history REFRESH EVERY 1 HOUR APPEND EMPTY",
            "feed",
            "SELECT now() AS ts, count(*) AS n FROM feed WHERE qty > %d"),
    LARGE("VIEW large", "quotes", "SELECT count(*) AS n FROM quotes WHERE qty > %d");

    static final int TTL_DAYS = 2;

    private static final long BAR_MINUTES = 6 * Row.HOUR;

    private final String head;
    private final String source;
    private final String query;

    View(String head, String source, String query) {
        this.head = head;
        this.source = source;
        this.query = query;
    }

    String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The time series or view that it reads. */
    String source() {
        return source;
    }

    boolean isMaterialized() {
        return this != LARGE;
    }

    /** Whether its rows change only with a logged refresh. */
    boolean isScheduled() {
        return this == REPORT || this == HISTORY;
    }

    /** Half of the definitions of bars have a TTL of their own. */
    boolean hasTtl(int least) {
        return this == BARS && least % 2 == 1;
    }

    String create(int least) {
        return "CREATE " + head + (hasTtl(least) ? " PARTITION BY DAY TTL " + TTL_DAYS + " DAYS" : "") + " AS "
                + query.formatted(least);
    }

    String replace(int least) {
        return create(least)
                .replace("CREATE", "CREATE OR REPLACE")
                .replace("VIEW " + sqlName(), "VIEW " + sqlName() + (isMaterialized() ? " FORGET EXPIRED" : ""));
    }

    String drop() {
        return "DROP " + (isMaterialized() ? "MATERIALIZED VIEW " : "VIEW ") + sqlName();
    }

    /** The rows that it must have, in any order. */
    Stream<String> rows(Model model) {
        List<Row> input = input(model);
        return switch (this) {
            case BARS ->
                bars(input).map(bar -> {
                    Row first = bar.getFirst();
                    return Row.time(first.floor(BAR_MINUTES)) + "|" + first.sym() + "|" + first.qty() + "|" + sum(bar);
                });
            case DAYS, REPORT ->
                groups(input, row -> row.floor(Row.DAY))
                        .map(day -> Row.time(day.getFirst().floor(Row.DAY)) + "|" + sum(day));
            case WORTH ->
                input.stream().map(tick -> Row.time(tick.minute()) + "|" + tick.sym() + "|" + worth(tick, model));
            case TREND -> groups(input, Row::sym).flatMap(View::trend);
            case HISTORY -> model.view(this).kept().stream().map(row -> Row.time(row.minute()) + "|" + row.qty());
            case LARGE -> Stream.of(Integer.toString(input.size()));
        };
    }

    /** The time and volume of each row of bars. */
    static List<Row> volumes(Model model) {
        return bars(BARS.input(model))
                .map(bar -> Row.total(bar.getFirst().floor(BAR_MINUTES), sum(bar)))
                .toList();
    }

    /** The rows that pass its condition, in time order. */
    private List<Row> input(Model model) {
        Model.ViewState state = model.view(this);
        Stream<Row> rows = switch (this) {
            case DAYS -> Stream.concat(state.kept().stream(), volumes(model).stream());
            case REPORT, HISTORY -> state.kept().stream();
            case BARS, WORTH, TREND, LARGE -> Stream.concat(state.kept().stream(), model.rows(source).stream());
        };
        long horizon = this == BARS && model.barsHorizon != null ? model.barsHorizon : 0;
        return rows.filter(row -> row.qty() > state.least() && row.minute() >= horizon)
                .sorted(Model.TIME_ORDER)
                .toList();
    }

    private static Stream<List<Row>> bars(List<Row> ticks) {
        return groups(ticks, tick -> Map.entry(tick.floor(BAR_MINUTES), tick.sym()));
    }

    private static Long worth(Row tick, Model model) {
        return model.rows("lots").stream()
                .filter(lot -> lot.sym().equals(tick.sym()))
                .map(lot -> lot.qty() * tick.qty())
                .findFirst()
                .orElse(null);
    }

    /** The average starts as the mean of the first three. The odd constant keeps {@code floor} away from its steps. */
    private static Stream<String> trend(List<Row> quotes) {
        Stream.Builder<String> rows = Stream.builder();
        double average = 0;
        for (int i = 0; i < quotes.size(); i++) {
            Row quote = quotes.get(i);
            average = i < 3 ? average + quote.qty() / 3.0 : (average + quote.qty()) / 2;
            rows.add(Row.time(quote.minute()) + "|" + quote.sym() + "|"
                    + (i < 2 ? null : Math.floor(1000 * average + 0.123)));
        }
        return rows.build();
    }

    private static Stream<List<Row>> groups(List<Row> rows, Function<Row, Object> key) {
        return rows.stream().collect(groupingBy(key)).values().stream();
    }

    private static long sum(List<Row> rows) {
        return rows.stream().mapToLong(Row::qty).sum();
    }
}
