package io.kdb.bench.work;

import io.kdb.bench.engine.Entrant;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** One line of the benchmark. */
public interface Workload {
    String id();

    Unit unit();

    Schedule schedule();

    /** Does the untimed set-up. Empty if the product has no way to do this work. */
    Optional<Trial> prepare(Entrant.Ready entrant) throws Exception;
}
