package io.kdb.server.status;

import io.kdb.server.kafka.FeedStatus;
import io.kdb.sql.lake.LakeStatus;
import io.kdb.sql.session.Engine;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.ViewStatus;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * How a database is doing at one moment. The histograms are in nanoseconds.
 *
 * @param writeError why writes are refused, if they are
 */
record Stats(
        long commit,
        @Nullable String writeError,
        List<TableSize> tables,
        List<ViewStatus> views,
        List<LakeStatus> lake,
        int subscribers,
        @Nullable FeedStatus kafka,
        Memory memory,
        Histogram commits,
        Histogram queries,
        Histogram refreshes) {
    record TableSize(String name, long rows, long diskBytes) {}

    /** In bytes. */
    record Memory(long heapUsed, long heapMax, long queriesUsed, long queriesMax) {}

    static Stats of(Engine engine, @Nullable FeedStatus kafka) {
        try (Snapshot snapshot = engine.store().snapshot()) {
            List<TableSize> tables = new ArrayList<>();
            List<ViewStatus> views = new ArrayList<>();
            for (Table table : snapshot.tables()) {
                if (MaterializedViews.isView(table)) {
                    views.add(engine.views().status(snapshot, table));
                } else {
                    tables.add(new TableSize(table.schema().name(), table.rowCount(), table.diskBytes()));
                }
            }
            return new Stats(
                    snapshot.commit(),
                    engine.store().outage() instanceof StoreException outage ? outage.getMessage() : null,
                    tables,
                    views,
                    engine.lake().status(),
                    engine.feeds().subscribers(),
                    kafka,
                    memoryOf(engine),
                    engine.store().commitTimes().nanos(),
                    engine.queryTimes().nanos(),
                    engine.views().refreshTimes().nanos());
        }
    }

    private static Memory memoryOf(Engine engine) {
        Runtime jvm = Runtime.getRuntime();
        return new Memory(
                jvm.totalMemory() - jvm.freeMemory(),
                jvm.maxMemory(),
                engine.queryMemoryBytes(),
                engine.options().totalMemoryBytes());
    }
}
