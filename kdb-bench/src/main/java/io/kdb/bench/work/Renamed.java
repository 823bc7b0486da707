package io.kdb.bench.work;

import io.kdb.bench.engine.Entrant;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** A workload as it appears in a second suite. */
record Renamed(String id, Workload work) implements Workload {
    @Override
    public Unit unit() {
        return work.unit();
    }

    @Override
    public Schedule schedule() {
        return work.schedule();
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return work.prepare(entrant);
    }
}
