package io.kdb.sql.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Views of every kind over two tables and each other. All of them have the columns ts, sym and qty. */
final class RandomGraph {
    static final List<String> TABLES = List.of("t0", "t1");

    private static final int VIEWS = 11;

    /** These need no REFRESH AUTO, and can answer queries on their tables. */
    private static final List<String> BUCKETS = List.of(
            "SELECT ts, sym, sum(qty) AS qty FROM %s SAMPLE BY 3h",
            "SELECT ts, sym, sum(qty) AS qty FROM %s SAMPLE BY 1d",
            "SELECT ts, sym, max(qty) AS qty FROM %s SAMPLE BY 1d");

    private static final List<String> OTHERS = List.of(
            "SELECT ts, sym, qty FROM %s x WHERE sym <> 'C'",
            "SELECT ts, sym, qty + 1 AS qty FROM %s x WHERE qty %% 3 <> 0",
            "SELECT ts, sym, sum(sum(qty)) OVER (PARTITION BY sym ORDER BY ts ROWS 2 PRECEDING) AS qty FROM %s x SAMPLE BY 6h",
            "SELECT ts, sym, sum(qty) AS qty FROM (SELECT * FROM %s x UNION ALL SELECT * FROM %s y ORDER BY ts) SAMPLE BY 2h",
            "SELECT x.ts, x.sym, x.qty + coalesce(y.n, 0) AS qty FROM %s x LEFT JOIN (SELECT sym, count(*) AS n FROM %s z GROUP BY sym) y ON y.sym = x.sym ORDER BY x.ts",
            "SELECT x.ts, x.sym, x.qty + y.qty AS qty FROM %s x ASOF JOIN (SELECT ts, sym, max(qty) AS qty FROM %s z SAMPLE BY 1h) y ON (sym)",
            "SELECT ts, sym, sum(qty) OVER (PARTITION BY sym ORDER BY ts) AS qty FROM %s x",
            "SELECT ts, sym, max(qty) AS qty FROM %s x SAMPLE BY 6h FILL(PREV)",
            "SELECT ts, sym, qty FROM %s x WHERE ts IN (SELECT ts FROM %s y)");

    enum Kind {
        ON_INSERT("MATERIALIZED VIEW %s"),
        AUTO("MATERIALIZED VIEW %s REFRESH AUTO"),
        AUTO_ON_REQUEST("MATERIALIZED VIEW %s REFRESH AUTO ON MANUAL"),
        MANUAL("MATERIALIZED VIEW %s REFRESH MANUAL TIMESTAMP(ts)"),
        PLAIN("VIEW %s"),
        CACHED("CACHED VIEW %s");

        private final String head;

        Kind(String head) {
            this.head = head;
        }

        boolean isMaterialized() {
            return this != PLAIN && this != CACHED;
        }

        boolean isScheduled() {
            return this == AUTO_ON_REQUEST || this == MANUAL;
        }
    }

    record View(String name, Kind kind, String shape, String first, String second) {
        /** What follows CREATE, with some words after the name. */
        String definition(String words) {
            return kind.head.formatted(name + words)
                    + (kind.isMaterialized() ? " PARTITION BY DAY AS " : " AS ")
                    + shape.formatted(first, second)
                    + (kind == Kind.CACHED ? " REFRESH ON COMMIT" : "");
        }
    }

    private final Random random;
    private final List<View> views = new ArrayList<>();

    RandomGraph(Random random) {
        this.random = random;
        while (views.size() < VIEWS) {
            views.add(next());
        }
    }

    /** Each after its sources. */
    List<View> views() {
        return views;
    }

    List<View> materialized() {
        return views.stream().filter(view -> view.kind.isMaterialized()).toList();
    }

    /** Gives a materialized view other sources and another kind. Its shape stays, so its readers fit. */
    View change(View old) {
        int index = views.indexOf(old);
        Kind kind = pick(List.of(Kind.AUTO, Kind.AUTO, Kind.AUTO_ON_REQUEST, Kind.MANUAL));
        views.set(index, new View(old.name, kind, old.shape, source(index, kind), source(index, kind)));
        return views.get(index);
    }

    /** The rows of a table or a view, from the tables alone. */
    String inlined(String name) {
        return views.stream()
                .filter(view -> view.name.equals(name))
                .map(view -> view.shape.formatted("(" + inlined(view.first) + ")", "(" + inlined(view.second) + ")"))
                .findFirst()
                .orElse("SELECT * FROM " + name);
    }

    /** Whether a view runs its whole query on request, or reads one that does. TRUNCATE makes no such view forget. */
    boolean isOutOfReach(String name) {
        return views.stream()
                .filter(view -> view.name.equals(name))
                .anyMatch(view -> view.kind == Kind.MANUAL || isOutOfReach(view.first) || isOutOfReach(view.second));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private View next() {
        int index = views.size();
        Kind kind = index == 0 ? Kind.ON_INSERT : random.nextInt(3) == 0 ? Kind.AUTO : pick(List.of(Kind.values()));
        String shape = pick(kind == Kind.ON_INSERT || random.nextInt(4) == 0 ? BUCKETS : OTHERS);
        return new View("v" + index, kind, shape, source(index, kind), source(index, kind));
    }

    private String source(int index, Kind reader) {
        List<String> names = new ArrayList<>(TABLES);
        views.subList(0, index).stream()
                .filter(view -> switch (reader) {
                    case ON_INSERT -> view.kind.isMaterialized();
                    case AUTO, AUTO_ON_REQUEST, PLAIN -> view.kind != Kind.CACHED;
                    case MANUAL, CACHED -> true;
                })
                .forEach(view -> names.add(view.name));
        return pick(names);
    }
}
