package io.kdb.bench.work;

import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.report.Unit;
import java.util.Optional;
import java.util.function.Function;

/** A query on a table that is made for it and dropped afterwards. */
final class OnTable implements Workload {
    private final String name = ScratchNames.next();
    private final DeskTable table;
    private final Query query;

    /** @param query given the table's name */
    OnTable(DeskTable table, Function<String, Query> query) {
        this.table = table;
        this.query = query.apply(name);
    }

    @Override
    public String id() {
        return query.id();
    }

    @Override
    public Unit unit() {
        return query.unit();
    }

    @Override
    public Schedule schedule() {
        return query.schedule();
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        table.create(entrant, name);
        Trial trial = query.prepare(entrant).orElseThrow();
        return Optional.of(new Trial() {
            @Override
            public Sample run() throws Exception {
                return trial.run();
            }

            @Override
            public void finish() throws Exception {
                entrant.engine().execute("DROP TABLE " + name);
            }
        });
    }
}
