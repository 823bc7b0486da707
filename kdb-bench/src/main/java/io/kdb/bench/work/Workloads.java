package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The whole benchmark. */
public final class Workloads {
    private Workloads() {}

    /** Every workload, in the order to run them: those that add trades come late, and those that restart a server last. */
    public static List<Workload> all(Market market, Path importFolder, boolean quick) {
        List<Workload> all = new ArrayList<>(Queries.headline());
        all.addAll(List.of(Queries.slice(), new DailyCandles(false), new DailyCandles(true), new Fetch()));
        all.addAll(DeskQueries.all());
        all.addAll(List.of(
                new Disk(market),
                new CsvLoad(market, importFolder),
                Write.plain(market),
                Write.withViews(market),
                new ViewBuild(),
                TickToCandle.inOrder(),
                TickToCandle.late(),
                HistoryCost.ofChain(),
                HistoryCost.ofEma(),
                TicksUnderLoad.of(market, quick),
                Write.synced(market),
                new Start()));
        return all;
    }

    /** The ids whose ratios make up the geometric mean. */
    public static List<String> headlineIds() {
        return Queries.headline().stream().map(Query::id).toList();
    }
}
