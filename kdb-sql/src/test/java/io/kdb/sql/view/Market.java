package io.kdb.sql.view;

import io.kdb.sql.time.Timestamps;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Random commits to a table of ticks, a list that models the table, and views of every shape over it. Each commit follows
 * from the seed and its number alone. Prices are quarters, so that sums are exact in any order.
 */
public final class Market {
    private static final long SECOND = 1_000_000_000L;
    private static final long DAY = 86_400 * SECOND;
    private static final long START = Timestamps.parse("2026-09-30T23:55:00Z", ZoneOffset.UTC);
    private static final String CANDLE = "first(px) AS o, max(px) AS h, min(px) AS l, last(px) AS c, sum(qty) AS v";
    private static final String BY_SYMBOL = " WINDOW w AS (PARTITION BY sym ORDER BY ts)";

    /** The views that show rows of the table, and so must have them in its order. */
    private static final Set<String> IN_ARRIVAL_ORDER = Set.of("steps", "spans", "tape", "hidden", "rises");

    private record View(String name, String options, String query) {}

    private static final List<View> VIEWS = List.of(
            new View("minutes", "", "SELECT ts, sym, " + CANDLE + ", vwap(px, qty) AS w FROM ticks SAMPLE BY 1m"),
            new View("weeks", "PARTITION BY MONTH", "SELECT ts, sym, " + CANDLE + " FROM ticks SAMPLE BY 1w"),
            new View(
                    "months",
                    "",
                    "SELECT ts, count(px) AS n, avg(px) AS a, last(sym) AS s, min(sym) AS m FROM ticks SAMPLE BY 1M"),
            new View(
                    "busy",
                    "",
                    "SELECT date_trunc('hour', ts) AS hour, sym, count(*) AS n FROM ticks WHERE qty > 30 GROUP BY hour, sym HAVING count(*) % 3 <> 0"),
            new View(
                    "buyers",
                    "KEY (buyer)",
                    "SELECT sum(px * qty) AS amount, buyer, sym, date_trunc('day', ts) AS day FROM ticks GROUP BY day, buyer, sym"),
            new View(
                    "unnamed", "", "SELECT date_trunc('day', ts) AS day, count(*) AS n FROM ticks GROUP BY day, buyer"),
            new View("instants", "", "SELECT ts, sym, sum(qty) AS v FROM ticks WHERE sym <> 'B' GROUP BY ts, sym"),
            new View(
                    "steps",
                    "KEY (sym)",
                    "SELECT ts, sym, px, lag(px, 2) OVER w AS back, sma(qty, 3) OVER w AS mean, pct_change(qty + 1) OVER w AS pct FROM ticks"
                            + BY_SYMBOL),
            new View(
                    "spans",
                    "",
                    "SELECT ts, buyer, sum(qty) OVER (w RANGE '20 seconds' PRECEDING) AS v, first(px) OVER (w RANGE BETWEEN '4 days' PRECEDING AND '1 second' PRECEDING) AS o FROM ticks WHERE qty > 20 WINDOW w AS (PARTITION BY buyer ORDER BY ts)"),
            new View(
                    "tape",
                    "LOOKBACK '10 seconds'",
                    "SELECT ts, sym, max(px) OVER (ORDER BY ts ROWS 4 PRECEDING) AS h FROM ticks"),
            new View("hidden", "", "SELECT ts, lag(qty) OVER w AS back FROM ticks" + BY_SYMBOL),
            new View("rises", "", "SELECT ts, sym, qty FROM ticks" + BY_SYMBOL + " QUALIFY qty > lag(qty) OVER w"),
            new View(
                    "trend",
                    "",
                    "SELECT ts, sym, last(px) AS c, sma(last(px), 2) OVER w AS mean, sum(sum(qty)) OVER (w RANGE '3 minutes' PRECEDING) AS v FROM ticks SAMPLE BY 1m"
                            + BY_SYMBOL),
            new View(
                    "odd_days",
                    "",
                    "SELECT date_trunc('day', ts) AS ts, buyer, lag(sum(qty)) OVER w AS back, max(count(*)) OVER (w RANGE '3 days' PRECEDING) AS n FROM ticks GROUP BY 1, buyer HAVING count(*) % 2 = 1 WINDOW w AS (PARTITION BY buyer ORDER BY date_trunc('day', ts))"),
            new View(
                    "by_month",
                    "",
                    "SELECT ts, sym, buyer, lag(sum(qty), 3) OVER (ORDER BY ts) AS back FROM ticks SAMPLE BY 1M"));

    private record Tick(long time, String symbol, Long buyer, Double price, long quantity) {
        String values() {
            return "('" + Timestamps.format(time) + "', " + (symbol == null ? null : "'" + symbol + "'") + ", " + buyer
                    + ", " + price + ", " + quantity + ")";
        }

        String row() {
            return Timestamps.format(time) + "|" + symbol + "|" + buyer + "|" + price + "|" + quantity;
        }
    }

    private final long seed;
    private final List<Tick> ticks = new ArrayList<>();
    private int commits;

    public Market(long seed) {
        this.seed = seed;
    }

    public static void createTable(ViewDatabase database) {
        database.run(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer INT, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
    }

    public static void createViews(ViewDatabase database) {
        VIEWS.forEach(view -> create(database, view));
    }

    /** Does something that must change no row: a restart, a refresh, or some of the background work. */
    public static void disturb(ViewDatabase database, Random random) {
        String refresh = "REFRESH MATERIALIZED VIEW " + anyView(random);
        switch (random.nextInt(60)) {
            case 0 -> database.reopen();
            case 1, 2 -> database.engine().store().checkpoint();
            case 3, 4 -> database.engine().store().compact();
            case 5 -> database.run(refresh + " FULL");
            case 6 -> database.run(refresh);
            case 7 -> database.run(refresh + " FOR '2026-09-30'");
            case 8 -> database.run(refresh + " RANGE FROM '2026-09-30T23:58' TO '2026-10-01T00:03'");
            case 9 -> database.run(refresh + " INCREMENTAL");
            case 10 -> createAgain(database, random);
            default -> {
                if (random.nextBoolean()) {
                    database.engine().store().doWork();
                }
                if (random.nextBoolean()) {
                    database.engine().views().doWork();
                }
            }
        }
    }

    static void createAgain(ViewDatabase database, Random random) {
        View view = VIEWS.get(random.nextInt(VIEWS.size()));
        database.run("DROP MATERIALIZED VIEW " + view.name());
        create(database, view);
    }

    public static String anyView(Random random) {
        return VIEWS.get(random.nextInt(VIEWS.size())).name();
    }

    static void assertViewsEqualTheirQueries(ViewDatabase database) {
        VIEWS.forEach(view -> assertEqualsQuery(database, view.name(), view.query()));
    }

    public static void assertEqualsQuery(ViewDatabase database, String view, String query) {
        if (IN_ARRIVAL_ORDER.contains(view)) {
            database.assertEqualsQueryInOrder(view, query);
        } else {
            database.assertEqualsQuery(view, query);
        }
    }

    /** Each view's query by the view's name. */
    public static Map<String, String> queries() {
        return VIEWS.stream().collect(Collectors.toMap(View::name, View::query, (first, _) -> first, TreeMap::new));
    }

    private static void create(ViewDatabase database, View view) {
        database.run("CREATE MATERIALIZED VIEW " + view.name() + " " + view.options() + " AS " + view.query());
    }

    /** The rows that {@code SELECT * FROM ticks} must give: by time, and then in order of arrival. */
    List<String> rows() {
        return ticks.stream()
                .sorted(Comparator.comparingLong(Tick::time))
                .map(Tick::row)
                .toList();
    }

    /** Applies the next commit to the model, and returns the statement that applies it to the table. */
    public String next() {
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + commits);
        long now = START + 5 * SECOND * commits++;
        int choice = random.nextInt(100);
        if (choice < 50) {
            return insert(1 + random.nextInt(3), random, () -> now);
        }
        if (choice < 62) {
            return insert(1 + random.nextInt(4), random, () -> now - random.nextInt(200) * SECOND);
        }
        if (choice < 72) {
            int count = choice < 68 ? 1 + random.nextInt(12) : 150;
            return insert(
                    count, random, () -> START - random.nextLong(4) * 3 * DAY - random.nextLong(20) * 400 * SECOND);
        }
        return change(random, now);
    }

    private String insert(int count, SplittableRandom random, LongSupplier times) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String symbol =
                    random.nextInt(12) == 0 ? null : String.valueOf((char) ('A' + random.nextInt(3 + commits / 40)));
            Long buyer = random.nextInt(10) == 0 ? null : random.nextLong(4);
            Double price = random.nextInt(10) == 0 ? null : random.nextInt(400) / 4.0;
            ticks.add(new Tick(times.getAsLong(), symbol, buyer, price, random.nextInt(100)));
            values.add(ticks.getLast().values());
        }
        return "INSERT INTO ticks VALUES " + String.join(", ", values);
    }

    private String change(SplittableRandom random, long now) {
        long from = now - (random.nextInt(3) == 0 ? 20 * DAY : 60 * SECOND);
        int modulus = 1 + random.nextInt(from < START - DAY ? 60 : 6);
        int remainder = random.nextInt(modulus);
        String where = " WHERE ts >= '" + Timestamps.format(from) + "' AND qty % " + modulus + " = " + remainder;
        Predicate<Tick> chosen = tick -> tick.time() >= from && tick.quantity() % modulus == remainder;
        return switch (random.nextInt(5)) {
            case 0 -> {
                update(
                        chosen,
                        t -> new Tick(
                                t.time(),
                                t.symbol(),
                                t.buyer(),
                                t.price() == null ? null : t.price() + 0.25,
                                t.quantity() + 7));
                yield "UPDATE ticks SET px = px + 0.25, qty = qty + 7" + where;
            }
            case 1 -> {
                update(chosen, t -> new Tick(t.time(), "C", 2L, t.price(), t.quantity()));
                yield "UPDATE ticks SET sym = 'C', buyer = 2" + where;
            }
            case 2 -> {
                update(chosen, t -> new Tick(t.time() - 90 * SECOND, t.symbol(), t.buyer(), t.price(), t.quantity()));
                yield "UPDATE ticks SET ts = ts - INTERVAL '90 seconds'" + where;
            }
            default -> {
                ticks.removeIf(chosen);
                yield "DELETE FROM ticks" + where;
            }
        };
    }

    private void update(Predicate<Tick> chosen, UnaryOperator<Tick> change) {
        ticks.replaceAll(tick -> chosen.test(tick) ? change.apply(tick) : tick);
    }
}
