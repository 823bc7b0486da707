package io.kdb.bench.work;

import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.engine.Product;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/**
 * Daily candles of all symbols, asked of the trades. With a view, KDB has hourly candles to answer from. The peers cannot
 * answer from one, so they are given none.
 */
record DailyCandles(boolean withView) implements Workload {
    private static final String TEXT = Candles.digest("(" + Candles.sampled("trades", "1d") + ")");

    @Override
    public String id() {
        return withView ? "daily_with_view" : "daily";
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
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        Optional<Trial> trial = new Query(id(), TEXT)
                .on(Product.DUCKDB, Candles.digest("(" + Candles.grouped("trades", "day") + ")"))
                .prepare(entrant);
        return withView && entrant.engine() instanceof KdbEngine kdb
                ? Optional.of(besideView(kdb, trial.orElseThrow()))
                : trial;
    }

    private static Trial besideView(KdbEngine kdb, Trial query) throws Exception {
        String view = ScratchNames.next();
        kdb.execute("CREATE MATERIALIZED VIEW " + view + " AS (" + Candles.sampled("trades", "1h") + ")");
        kdb.execute("CHECKPOINT");
        kdb.execute("SET view_rewrite = on");
        return new Trial() {
            @Override
            public Sample run() throws Exception {
                return query.run();
            }

            @Override
            public void finish() throws Exception {
                kdb.execute("SET view_rewrite = off");
                kdb.execute("DROP MATERIALIZED VIEW " + view);
            }
        };
    }
}
