package io.kdb.sql.simulation;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Random statements about tables, partitions, views and users. */
final class Definitions {
    private static final Map<String, String> TABLES = new TreeMap<>(Map.of(
            "ticks", "(ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY",
            "quotes",
                    "(ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY WEEK DEDUP UPSERT KEYS(ts, sym)",
            "lots", "(ts TIMESTAMP, sym SYMBOL PRIMARY KEY, qty LONG)",
            "feed", "(ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY MONTH"));

    /** Given in place of a password, whose hashing would take as long as a crash. */
    private static final String VERIFIER = "SCRAM-SHA-256$4096:c2FsdA==$%1$s:%1$s"
            .formatted(Base64.getEncoder().encodeToString(new byte[32]));

    private final Random random;

    Definitions(Random random) {
        this.random = random;
    }

    /** Creates one of the tables that all other steps need, or a view. Null once a new database has enough of them. */
    Step missing(Model model, long now) {
        for (String table : TABLES.keySet()) {
            if (!model.tables.containsKey(table)) {
                return step(
                        "CREATE TABLE " + table + " " + TABLES.get(table),
                        after -> after.tables.put(table, new ArrayList<>()));
            }
        }
        return model.views.size() < 4 ? ofView(model, now) : null;
    }

    Step next(Model model, long now) {
        return switch (random.nextInt(20)) {
            case 0, 1 -> ofNote(model);
            case 2 -> {
                String key = model.key.equals("sym") ? "qty" : "sym";
                yield step("ALTER TABLE ticks SET KEY (" + key + ")", after -> after.key = key);
            }
            case 3, 4 -> setTtl(random.nextInt(3), now);
            case 5, 6 -> model.rows("ticks").isEmpty() ? ofUser(model) : dropPartition(pick(model.rows("ticks")));
            case 7 -> truncate(pick(List.of("ticks", "quotes", "lots")));
            case 8, 9 -> ofCopy(model);
            case 10 -> ofUser(model);
            case 11, 12, 13 -> model.view(View.REPORT) == null ? define(View.REPORT, false, now) : refreshReport();
            default -> ofView(model, now);
        };
    }

    private Step ofNote(Model model) {
        String note = model.note == null ? "n" + random.nextInt(100) : null;
        String change = note == null ? "DROP COLUMN note" : "ADD COLUMN note SYMBOL DEFAULT '" + note + "'";
        return step("ALTER TABLE ticks " + change, after -> {
            after.note = note;
            after.rows("ticks").replaceAll(tick -> tick.withNote(note));
        });
    }

    private static Step setTtl(int days, long now) {
        return step("ALTER TABLE ticks SET TTL " + (days == 0 ? "NONE" : days + " DAYS"), after -> {
            after.ttlDays = days;
            after.expireTicks(now);
        });
    }

    private static Step dropPartition(Row of) {
        return step(
                "ALTER TABLE ticks DROP PARTITION LIST '" + LocalDate.ofEpochDay(of.minute() / Row.DAY) + "'",
                after -> after.dropTicks(tick -> tick.floor(Row.DAY) == of.floor(Row.DAY)));
    }

    private static Step truncate(String table) {
        return step("TRUNCATE TABLE " + table, after -> {
            after.rows(table).clear();
            if (table.equals("ticks")) {
                after.forgetKept(View.BARS);
                after.forgetKept(View.WORTH);
            }
        });
    }

    /** Takes a table through its life: made from a query, renamed, dropped. */
    private static Step ofCopy(Model model) {
        if (model.tables.containsKey("renamed")) {
            return step("DROP TABLE renamed", after -> after.tables.remove("renamed"));
        }
        if (model.tables.containsKey("copied")) {
            return step(
                    "ALTER TABLE copied RENAME TO renamed",
                    after -> after.tables.put("renamed", after.tables.remove("copied")));
        }
        return step(
                "CREATE TABLE copied TIMESERIES(ts) AS SELECT * FROM ticks",
                after -> after.tables.put("copied", new ArrayList<>(after.rows("ticks"))));
    }

    private Step ofUser(Model model) {
        String name = "u" + random.nextInt(2);
        String role = random.nextBoolean() ? "reader" : "writer";
        if (model.roles.containsKey(name) && random.nextBoolean()) {
            return step("DROP USER " + name, after -> after.roles.remove(name));
        }
        String start = model.roles.containsKey(name)
                ? "ALTER USER " + name
                : "CREATE USER " + name + " WITH PASSWORD '" + VERIFIER + "'";
        return step(start + " ROLE " + role, after -> after.roles.put(name, role));
    }

    private Step ofView(Model model, long now) {
        View picked = pick(List.of(View.values()));
        View view = picked == View.DAYS && model.view(View.BARS) == null ? View.BARS : picked;
        if (model.view(view) == null) {
            return define(view, false, now);
        }
        int choice = random.nextInt(4);
        if (choice == 0 && !(view == View.BARS && model.view(View.DAYS) != null)) {
            return step(view.drop(), after -> after.views.remove(view));
        }
        if (choice == 1 && view.isMaterialized() && !view.isScheduled()) {
            return withTtl(
                    view,
                    now,
                    step("REFRESH MATERIALIZED VIEW " + view.sqlName() + " FULL", after -> after.forgetKept(view)));
        }
        return define(view, true, now);
    }

    private Step define(View view, boolean replaces, long now) {
        int least = random.nextInt(4);
        String sql = replaces ? view.replace(least) : view.create(least);
        return withTtl(view, now, step(sql, after -> after.define(view, least, now)));
    }

    /** A statement that builds a view then applies the view's own TTL. */
    private static Step withTtl(View view, long now, Step build) {
        return view == View.BARS ? build.andThen(after -> after.expireBars(now)) : build;
    }

    private static Step refreshReport() {
        return step(
                "REFRESH MATERIALIZED VIEW report",
                after -> after.views.put(
                        View.REPORT,
                        new Model.ViewState(after.view(View.REPORT).least(), List.copyOf(after.rows("quotes")))));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Step step(String sql, Consumer<Model> effect) {
        return Step.sql(Step.Kind.DEFINITION, List.of(sql), effect);
    }
}
