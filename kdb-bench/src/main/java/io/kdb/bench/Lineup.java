package io.kdb.bench;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.DuckDbEngine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.engine.Product;
import io.kdb.bench.engine.QuestDbEngine;
import io.kdb.bench.engine.QuestDbServer;
import io.kdb.bench.report.Conditions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The engines of one run. KDB always loads afresh, since it is the one that changes between runs. */
final class Lineup implements AutoCloseable {
    private final Workspace workspace;
    private final PrintWriter progress;
    private final List<Entrant> entrants = new ArrayList<>();

    Lineup(Workspace workspace, PrintWriter progress) {
        this.workspace = workspace;
        this.progress = progress;
    }

    /** Starts and loads every engine. */
    List<Entrant> enter(Market market, Conditions conditions, Path kdb) {
        var questDb = new QuestDbServer.Settings(workspace.scratch(), conditions.threads(), conditions.questDbSyncs());
        enter(Product.KDB, folder -> new KdbEngine(folder, kdb, conditions.threads()), workspace.scratch(), market);
        enter(Product.QUESTDB, folder -> new QuestDbEngine(folder, questDb), workspace.peerData(), market);
        enter(Product.DUCKDB, folder -> new DuckDbEngine(folder, conditions.threads()), workspace.peerData(), market);
        return List.copyOf(entrants);
    }

    private void enter(Product product, Entrant.Starter starter, Path parent, Market market) {
        long start = System.nanoTime();
        Path folder = parent.resolve(product.key() + "-" + market.tradeCount() + "-v" + Market.VERSION);
        Entrant entrant = Entrant.enter(product, starter, folder, market);
        entrants.add(entrant);
        switch (entrant) {
            case Entrant.Ready _ ->
                progress.printf(
                        Locale.ROOT, "%s is ready after %.1f s%n", product.title(), (System.nanoTime() - start) / 1e9);
            case Entrant.Broken broken -> progress.println(product.title() + " failed: " + broken.cause());
        }
        progress.flush();
    }

    @Override
    public void close() {
        for (Entrant entrant : entrants) {
            if (entrant instanceof Entrant.Ready ready) {
                try {
                    ready.engine().close();
                } catch (IOException | RuntimeException e) {
                    progress.println(ready.product().title() + " did not close cleanly: " + e);
                }
            }
        }
    }
}
