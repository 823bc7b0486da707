package io.kdb.sql.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.ViewDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Random changes to the rows of the tables ticks, quotes, lots and feed. */
final class Writes {
    private static final int LINE_BYTES = 100;

    private record Condition(String sql, Predicate<Row> test) {}

    private final Random random;
    private int symbols = 3;
    private int requests;
    private int arrivals;

    Writes(Random random) {
        this.random = random;
    }

    /** One statement, or a transaction of several. */
    Step next(long now) {
        if (random.nextInt(5) > 0) {
            return statement(now);
        }
        List<String> statements = new ArrayList<>(List.of("BEGIN"));
        Consumer<Model> effect = _ -> {};
        for (int left = random.nextInt(2, 5); left > 0; left--) {
            Step step = statement(now);
            if (random.nextInt(8) == 0) {
                statements.addAll(List.of("SAVEPOINT s", step.text(), "ROLLBACK TO s"));
            } else {
                statements.add(step.text());
                effect = effect.andThen(step.commits().getFirst());
            }
        }
        boolean commits = random.nextInt(8) > 0;
        statements.add(commits ? "COMMIT" : "ROLLBACK");
        return Step.sql(Step.Kind.WRITE, statements, commits ? effect : _ -> {});
    }

    /** Line protocol from a session of its own, often under the idempotency key of a recent request. */
    Step feed(long now) {
        String key = "request " + (random.nextInt(3) == 0 ? requests - random.nextInt(3) : ++requests);
        List<Row> rows = rows(now, random.nextInt(1, 3));
        String lines = rows.stream()
                .map(row -> "feed,sym=" + row.sym() + " qty=" + row.qty() + "i " + row.minute())
                .collect(joining("\n"));
        return new Step(
                Step.Kind.FEED,
                key + ": " + lines.replace("\n", "; "),
                database -> send(database, lines, key),
                model -> {
                    if (model.idempotencyKeys.add(key)) {
                        model.rows("feed").addAll(rows);
                    }
                });
    }

    private Step statement(long now) {
        return switch (random.nextInt(16)) {
            case 0, 1, 2, 3, 4 -> insert(rows(now, random.nextInt(1, 5)));
            case 5 -> insert(rows(now, random.nextInt(15, 50)));
            case 6, 7, 8 ->
                upsert("quotes", "", rows(now, random.nextInt(8) == 0 ? 20 : 3), row -> row.minute() + row.sym());
            case 9, 10 ->
                upsert(
                        "lots",
                        " ON CONFLICT (sym) DO UPDATE SET ts = excluded.ts, qty = excluded.qty",
                        rows(now, 2),
                        Row::sym);
            case 11 ->
                update(table(), "qty = qty + 1", now, row -> row.updated(row.minute(), row.sym(), row.qty() + 1));
            case 12 ->
                update(
                        "ticks",
                        "ts = ts - INTERVAL '1 day', sym = 's0'",
                        now,
                        row -> row.updated(row.minute() - Row.DAY, "s0", row.qty()));
            default -> delete(table(), condition(now));
        };
    }

    private static Step insert(List<Row> rows) {
        return write(
                insertion("ticks", rows),
                model -> rows.forEach(row -> model.rows("ticks").add(row.withNote(model.note))));
    }

    private static Step upsert(String table, String clause, List<Row> candidates, Function<Row, String> key) {
        Set<String> keys = new HashSet<>();
        List<Row> rows =
                candidates.stream().filter(row -> keys.add(key.apply(row))).toList();
        return write(insertion(table, rows) + clause, model -> {
            model.rows(table).removeIf(row -> keys.contains(key.apply(row)));
            model.rows(table).addAll(rows);
        });
    }

    private Step update(String table, String assignments, long now, UnaryOperator<Row> change) {
        Condition where = condition(now);
        return write(
                "UPDATE " + table + " SET " + assignments + " WHERE " + where.sql,
                model -> model.rows(table).replaceAll(row -> where.test.test(row) ? change.apply(row) : row));
    }

    private static Step delete(String table, Condition where) {
        return write(
                "DELETE FROM " + table + " WHERE " + where.sql,
                model -> model.rows(table).removeIf(where.test));
    }

    private Condition condition(long now) {
        String sym = symbol();
        long time = now - random.nextLong(3 * Row.DAY);
        int remainder = random.nextInt(3);
        return switch (random.nextInt(3)) {
            case 0 -> new Condition("qty % 3 = " + remainder, row -> row.qty() % 3 == remainder);
            case 1 -> new Condition("ts < '" + Row.instant(time) + "'", row -> row.minute() < time);
            default ->
                new Condition(
                        "sym = '" + sym + "' AND ts >= '" + Row.instant(time) + "'",
                        row -> row.sym().equals(sym) && row.minute() >= time);
        };
    }

    /** On whole hours, so that times and keys often meet. Some are late by days. */
    private List<Row> rows(long now, int count) {
        int hours = random.nextInt(3) == 0 ? 72 : 4;
        return Stream.generate(() -> new Row(
                        (now / Row.HOUR - random.nextInt(hours)) * Row.HOUR,
                        symbol(),
                        random.nextInt(1, 20),
                        arrivals++,
                        null))
                .limit(count)
                .toList();
    }

    /** Mostly one of three, and now and then a new one. */
    private String symbol() {
        return "s" + (random.nextInt(30) == 0 ? symbols++ : random.nextInt(random.nextInt(5) == 0 ? symbols : 3));
    }

    private String table() {
        return List.of("ticks", "ticks", "ticks", "quotes", "quotes", "lots").get(random.nextInt(6));
    }

    private static String insertion(String table, List<Row> rows) {
        return rows.stream()
                .map(Row::sql)
                .collect(joining(", ", "INSERT INTO " + table + " (ts, sym, qty) VALUES ", ""));
    }

    private static Step write(String sql, Consumer<Model> effect) {
        return Step.sql(Step.Kind.WRITE, List.of(sql), effect);
    }

    private static void send(ViewDatabase database, String lines, String key) {
        LineParser parser = new LineParser(Nanos.MINUTE, LINE_BYTES, new KnownTags(0), _ -> {});
        try (SqlSession session = database.engine().newSession()) {
            parser.read(new ByteArrayInputStream(lines.getBytes(UTF_8)));
            session.writeLines(parser.finish(), key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
