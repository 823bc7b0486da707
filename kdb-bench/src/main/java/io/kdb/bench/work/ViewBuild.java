package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** Creates the materialized view of one-minute candles over all trades, until its rows can be counted. */
record ViewBuild() implements Workload {
    @Override
    public String id() {
        return "view_build";
    }

    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Schedule schedule() {
        return Schedule.BULK;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(() -> build(engine)) : Optional.empty();
    }

    private static Trial.Sample build(ServedEngine engine) throws Exception {
        String view = ScratchNames.next();
        long start = System.nanoTime();
        engine.buildView(view, Candles.sampled("trades", "1m"));
        long counted = engine.query("SELECT count(*) FROM " + view).number(0);
        double millis = Trial.millisSince(start);

        Answer contents = engine.query(Candles.digest(view));
        engine.execute("DROP MATERIALIZED VIEW " + view);
        if (counted != contents.number(0)) {
            throw new IllegalStateException("the view had " + counted + " of its " + contents.number(0)
                    + " rows when its build was reported done");
        }
        return new Trial.Sample(millis, contents);
    }
}
