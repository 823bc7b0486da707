package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.TradeFile;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Engine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.report.Unit;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads ten days of trades from a CSV file into a new table. */
final class CsvLoad implements Workload {
    private static final int DAYS = 10;

    private final Market market;
    private final Path folder;
    private @Nullable TradeFile file;

    CsvLoad(Market market, Path folder) {
        this.market = market;
        this.folder = folder;
    }

    @Override
    public String id() {
        return "csv";
    }

    @Override
    public Unit unit() {
        return Unit.ROWS_PER_SECOND;
    }

    @Override
    public Schedule schedule() {
        return Schedule.BULK;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        if (file == null) {
            file = TradeFile.write(folder.resolve("trades.csv"), market, DAYS);
        }
        TradeFile written = file;
        return Optional.of(() -> load(entrant.engine(), written));
    }

    private static Trial.Sample load(Engine engine, TradeFile file) throws Exception {
        String table = ScratchNames.next();
        long start = System.nanoTime();
        engine.importCsv(file, table);
        double seconds = Trial.millisSince(start) / 1_000;
        Answer contents = engine.query(Disk.digest(table));
        engine.execute("DROP TABLE " + table);
        return new Trial.Sample(file.rows() / seconds, contents);
    }
}
