package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/** Bytes on disk for each trade. The answer shows that the rows are there. */
record Disk(Market market) implements Workload {
    @Override
    public String id() {
        return "disk";
    }

    @Override
    public Unit unit() {
        return Unit.BYTES_PER_ROW;
    }

    @Override
    public Schedule schedule() {
        return Schedule.ONCE;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        Answer contents = entrant.engine().query(digest("trades"));
        return Optional.of(() -> new Trial.Sample((double) entrant.tradeBytes() / market.tradeCount(), contents));
    }

    /** One row that sums up a table of trades. */
    static String digest(String table) {
        return "SELECT count(*), min(ts), max(ts), sum(buyer), sum(seller), sum(price), sum(size) FROM " + table;
    }
}
