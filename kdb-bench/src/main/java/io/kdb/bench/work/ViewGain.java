package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/**
 * How many times faster daily candles of the trades come when there is a view of hourly ones. Each round asks with the
 * rewrite off and then on, and compares the answers.
 */
record ViewGain() implements Workload {
    @Override
    public String id() {
        return "daily_view_gain";
    }

    @Override
    public Unit unit() {
        return Unit.TIMES;
    }

    @Override
    public Schedule schedule() {
        return Schedule.fixed(300, 101);
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        if (!(entrant.engine() instanceof KdbEngine kdb)) {
            return Optional.empty();
        }
        Trial query = Queries.daily().prepare(entrant).orElseThrow();
        String view = ScratchNames.next();
        kdb.execute("CREATE MATERIALIZED VIEW " + view + " AS (" + Candles.sampled("trades", "1h") + ")");
        kdb.execute("CHECKPOINT");
        return Optional.of(new Trial() {
            @Override
            public Sample run() throws Exception {
                Sample fromTable = query.run();
                kdb.execute("SET view_rewrite = on");
                Sample fromView = query.run();
                kdb.execute("SET view_rewrite = off");
                if (fromView.answer().differenceFrom(fromTable.answer()).orElse(null) instanceof String difference) {
                    throw new IllegalStateException("the view's answer differs from the table's: " + difference);
                }
                return new Sample(fromTable.value() / fromView.value(), Answer.NONE);
            }

            @Override
            public void finish() throws Exception {
                kdb.execute("DROP MATERIALIZED VIEW " + view);
            }
        });
    }
}
