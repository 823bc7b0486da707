package io.kdb.bench.work;

import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/**
 * The first query of a server's process, which is started anew after a clean stop.
 *
 * @param fromLaunch whether the time runs from the launch of the process, and not from when both ports are up
 */
record Start(Query query, boolean fromLaunch) implements Workload {
    static Start untilFirstAnswer() {
        return new Start(Queries.dayTotal("start"), true);
    }

    /** It reads few rows, so its time is that of loading and interpreting the engine's code. */
    static Start smallQuery() {
        return new Start(Queries.barsOne("first_query"), false);
    }

    /** Its loops run long enough to be compiled on the way. */
    static Start largeQuery() {
        return new Start(Queries.monthVwap("first_query_large"), false);
    }

    @Override
    public String id() {
        return query.id();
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
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return entrant.engine() instanceof ServedEngine engine
                ? query.prepare(entrant).map(first -> () -> restart(engine, first))
                : Optional.empty();
    }

    private Trial.Sample restart(ServedEngine engine, Trial first) throws Exception {
        engine.stop();
        long launch = System.nanoTime();
        engine.start();
        Trial.Sample sample = first.run();
        return fromLaunch ? new Trial.Sample(Trial.millisSince(launch), sample.answer()) : sample;
    }
}
