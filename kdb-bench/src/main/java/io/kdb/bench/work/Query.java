package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Engine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import io.kdb.bench.report.Unit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A timed query. KDB runs one text; a peer may be given several forms of it, and keeps the one it runs fastest. */
final class Query implements Workload {
    /** Longer than any form that answers may take. */
    private static final double GIVEN_UP_MILLIS = 3_600_000;

    private final String id;
    private final String text;
    private final Map<Product, List<String>> forms = new EnumMap<>(Product.class);
    private final List<String> setUp = new ArrayList<>();
    private boolean ordered;
    private Schedule schedule = Schedule.QUERY;

    /** @param text for KDB, and for a peer with no forms of its own */
    Query(String id, String text) {
        this.id = id;
        this.text = text;
    }

    /** Replaces the text for a peer. */
    Query on(Product peer, String... texts) {
        forms.put(peer, List.of(texts));
        return this;
    }

    /** Offers a peer a second form beside the text. */
    Query orOn(Product peer, String other) {
        return on(peer, text, other);
    }

    /** Leaves out a peer that cannot do the work. */
    Query without(Product peer) {
        return on(peer);
    }

    /** Shortens the warm-up. */
    Query brief() {
        schedule = Schedule.BRIEF_QUERY;
        return this;
    }

    /** Runs these statements first, untimed. */
    Query after(List<String> statements) {
        setUp.addAll(statements);
        return this;
    }

    /** Makes the order of the rows part of the answer. */
    Query ordered() {
        ordered = true;
        return this;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        List<String> candidates = forms.getOrDefault(entrant.product(), List.of(text));
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Engine engine = entrant.engine();
        for (String statement : setUp) {
            engine.execute(statement);
        }
        String sql = fastest(engine, candidates);
        return Optional.of(() -> time(engine, sql));
    }

    /** A later form is given up once it has clearly lost, since a peer's worse form may take hours on some data. */
    private String fastest(Engine engine, List<String> candidates) throws Exception {
        String best = candidates.getFirst();
        if (candidates.size() == 1) {
            return best;
        }
        double bestMillis = firstFormMillis(engine, best);
        for (String sql : candidates.subList(1, candidates.size())) {
            long start = System.nanoTime();
            if (engine.answersWithin(sql, (int) Math.ceil((bestMillis + Schedule.SLOW_MILLIS) / 1_000))) {
                double cold = Trial.millisSince(start);
                double millis =
                        cold > Schedule.SLOW_MILLIS ? cold : time(engine, sql).value();
                if (millis < bestMillis) {
                    best = sql;
                    bestMillis = millis;
                }
            }
        }
        return best;
    }

    /**
     * The time of a second run, unless the first took too long for its coldness to matter. A form whose second answer differs
     * is out: with {@code asof_dense}, QuestDB can lose matches from the second run on.
     */
    private double firstFormMillis(Engine engine, String sql) throws Exception {
        Trial.Sample cold = time(engine, sql);
        if (cold.value() > Schedule.SLOW_MILLIS) {
            return cold.value();
        }
        Trial.Sample warm = time(engine, sql);
        return warm.answer().differenceFrom(cold.answer()).isEmpty() ? warm.value() : GIVEN_UP_MILLIS;
    }

    private Trial.Sample time(Engine engine, String sql) throws Exception {
        long start = System.nanoTime();
        Answer answer = engine.query(sql);
        double millis = Trial.millisSince(start);
        return new Trial.Sample(millis, ordered ? answer : answer.sorted());
    }
}
