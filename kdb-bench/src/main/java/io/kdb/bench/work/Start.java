package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** From the start of a server's process, after a clean stop, until it has summed one day's trades. */
record Start() implements Workload {
    @Override
    public String id() {
        return "start";
    }

    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Schedule schedule() {
        return Schedule.fixed(0, 5);
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(() -> start(engine)) : Optional.empty();
    }

    private static Trial.Sample start(ServedEngine engine) throws Exception {
        engine.stop();
        long start = System.nanoTime();
        engine.start();
        Answer answer = engine.query("SELECT count(*), sum(size) FROM trades WHERE " + Queries.IN_DAY);
        return new Trial.Sample(Trial.millisSince(start), answer);
    }
}
