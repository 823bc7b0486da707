package io.kdb.server.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.kdb.server.kafka.FeedStatus;
import io.kdb.sql.lake.LakeStatus;
import io.kdb.sql.view.ViewStatus;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** The reply of {@code /api/stats}. */
final class StatsJson {
    private StatsJson() {}

    static String of(Stats stats) {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("commit", stats.commit())
                .put("write_error", stats.writeError());
        ArrayNode tables = root.putArray("tables");
        for (Stats.TableSize table : stats.tables()) {
            tables.addObject()
                    .put("name", table.name())
                    .put("rows", table.rows())
                    .put("disk_bytes", table.diskBytes());
        }
        ArrayNode views = root.putArray("materialized_views");
        stats.views().forEach(view -> describe(view, views.addObject()));
        ArrayNode lake = root.putArray("lake");
        stats.lake().forEach(table -> describe(table, lake.addObject()));
        root.put("subscribers", stats.subscribers());
        if (stats.kafka() instanceof FeedStatus feed) {
            describe(feed, root.putObject("kafka"));
        }
        root.putObject("memory")
                .put("heap_used_bytes", stats.memory().heapUsed())
                .put("heap_max_bytes", stats.memory().heapMax())
                .put("queries_used_bytes", stats.memory().queriesUsed())
                .put("queries_max_bytes", stats.memory().queriesMax());
        ObjectNode times = root.putObject("times");
        describe(stats.commits(), times.putObject("commit"));
        describe(stats.queries(), times.putObject("query"));
        describe(stats.refreshes(), times.putObject("refresh"));
        return root + "\n";
    }

    private static void describe(ViewStatus view, ObjectNode out) {
        out.put("name", view.name())
                .put("table", view.baseName())
                .put("refresh_type", view.refreshType())
                .put("rows", view.rows())
                .put("disk_bytes", view.diskBytes())
                .put("refreshes", view.refreshes())
                .put("lag_ms", view.backlog().lag().toMillis())
                .put("pending_ranges", view.backlog().ranges())
                .put("pending_partitions", view.backlog().partitions())
                .put("full_refresh_pending", view.backlog().everything())
                .put("stopped", view.isStopped())
                .put("last_error", view.invalidationReason());
    }

    private static void describe(LakeStatus table, ObjectNode out) {
        out.put("name", table.name())
                .put("pending_partitions", table.pendingPartitions())
                .put("lag_ms", table.lag().toMillis())
                .put("files_written", table.filesWritten())
                .put("last_error", table.lastError());
    }

    private static void describe(FeedStatus feed, ObjectNode out) {
        out.put("state", feed.state().name().toLowerCase(Locale.ROOT))
                .put("error", feed.error())
                .put("records", feed.records())
                .put("rows", feed.rows())
                .put("rejected", feed.rejected())
                .put("lag", feed.lag());
        ArrayNode partitions = out.putArray("partitions");
        for (FeedStatus.Partition partition : feed.partitions()) {
            partitions
                    .addObject()
                    .put("topic", partition.topic())
                    .put("partition", partition.number())
                    .put("offset", partition.offset())
                    .put("lag", partition.lag());
        }
    }

    private static void describe(Histogram nanos, ObjectNode out) {
        out.put("count", nanos.getTotalCount())
                .put("p50_ms", millis(nanos.getValueAtPercentile(50)))
                .put("p99_ms", millis(nanos.getValueAtPercentile(99)))
                .put("p999_ms", millis(nanos.getValueAtPercentile(99.9)))
                .put("max_ms", millis(nanos.getMaxValue()));
    }

    private static double millis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }
}
