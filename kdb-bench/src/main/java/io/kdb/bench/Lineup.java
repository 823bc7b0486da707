package io.kdb.bench;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.DuckDbEngine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Folders;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.engine.Product;
import io.kdb.bench.engine.QuestDbEngine;
import io.kdb.bench.engine.QuestDbServer;
import io.kdb.bench.report.Conditions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The running engines, each started when it is first asked for. KDB always loads afresh: it is the one that changes. */
final class Lineup implements Entrant.Source {
    private final Workspace workspace;
    private final Conditions conditions;
    private final Path kdb;
    private final PrintWriter progress;
    private final Map<Path, Entrant> entrants = new LinkedHashMap<>();
    private final Path kdbData;

    /** @param kdb the {@code kdb} command */
    Lineup(Workspace workspace, Conditions conditions, Path kdb, PrintWriter progress) {
        this.workspace = workspace;
        this.conditions = conditions;
        this.kdb = kdb;
        this.progress = progress;
        kdbData = workspace.scratch().resolve(Product.KDB.key());
    }

    @Override
    public Entrant entrant(Product product, Market market) {
        Path parent = product == Product.KDB ? kdbData : workspace.peerData();
        return entrants.computeIfAbsent(
                parent.resolve(product.key() + "-" + market.key()), folder -> enter(product, folder, market));
    }

    private Entrant.Starter starter(Product product) {
        int threads = conditions.threads();
        return folder -> switch (product) {
            case KDB -> new KdbEngine(folder, kdb, threads);
            case QUESTDB ->
                new QuestDbEngine(
                        folder, new QuestDbServer.Settings(workspace.scratch(), threads, conditions.questDbSyncs()));
            case DUCKDB -> new DuckDbEngine(folder, threads);
        };
    }

    private Entrant enter(Product product, Path folder, Market market) {
        long start = System.nanoTime();
        Entrant entrant = Entrant.enter(product, starter(product), folder, market);
        switch (entrant) {
            case Entrant.Ready _ ->
                progress.printf(
                        Locale.ROOT, "%s is ready after %.1f s%n", product.title(), (System.nanoTime() - start) / 1e9);
            case Entrant.Broken broken -> progress.println(product.title() + " failed: " + broken.cause());
        }
        progress.flush();
        return entrant;
    }

    /** Closes the engines, and removes KDB's data. */
    void dismiss() throws IOException {
        for (Entrant entrant : entrants.values()) {
            if (entrant instanceof Entrant.Ready ready) {
                try {
                    ready.engine().close();
                } catch (IOException | RuntimeException e) {
                    progress.println(ready.product().title() + " did not close cleanly: " + e);
                }
            }
        }
        entrants.clear();
        if (Files.exists(kdbData)) {
            Folders.delete(kdbData);
        }
    }
}
