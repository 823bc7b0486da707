package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** Reads every value of one day's trades through pgJDBC. */
record Fetch() implements Workload {
    @Override
    public String id() {
        return "fetch";
    }

    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Schedule schedule() {
        return Schedule.QUERY;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(() -> fetch(engine)) : Optional.empty();
    }

    private static Trial.Sample fetch(ServedEngine engine) throws Exception {
        long start = System.nanoTime();
        Answer answer = engine.fetchTrades("SELECT * FROM trades WHERE " + Queries.IN_DAY);
        return new Trial.Sample(Trial.millisSince(start), answer);
    }
}
