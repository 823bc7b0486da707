package io.kdb.server.status;

import io.kdb.server.kafka.FeedStatus;
import io.kdb.sql.lake.LakeStatus;
import io.kdb.sql.view.ViewStatus;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** The reply of {@code /metrics}, in Prometheus's text format. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final long FIRST_BUCKET_NANOS = 100_000;
    private static final long LAST_BUCKET_NANOS = 100_000_000_000L;

    private final StringBuilder text = new StringBuilder();
    private final Stats stats;

    private Metrics(Stats stats) {
        this.stats = stats;
    }

    static String of(Stats stats) {
        Metrics metrics = new Metrics(stats);
        metrics.addMemory();
        metrics.addTablesAndViews();
        metrics.addLake();
        metrics.gauge("subscribers", "Open streams of changes.", stats.subscribers());
        metrics.gauge(
                "writes_refused",
                "1 while a full or failing disk keeps writes out.",
                stats.writeError() == null ? 0 : 1);
        if (stats.kafka() instanceof FeedStatus feed) {
            metrics.addFeed(feed);
        }
        metrics.histogram("commit_seconds", "Time until a commit of rows is durable and visible.", stats.commits());
        metrics.histogram("query_seconds", "Time of a statement, until its last row is read.", stats.queries());
        metrics.histogram("refresh_seconds", "Time of a materialized view's refresh.", stats.refreshes());
        return metrics.text.toString();
    }

    private void addMemory() {
        Stats.Memory memory = stats.memory();
        gauge("heap_used_bytes", "The Java heap in use, with garbage.", memory.heapUsed());
        gauge("heap_max_bytes", "The largest that the Java heap may grow.", memory.heapMax());
        gauge("queries_used_bytes", "Memory that running queries hold.", memory.queriesUsed());
        gauge("queries_max_bytes", "Memory that all queries together may hold.", memory.queriesMax());
    }

    private void addTablesAndViews() {
        perTable("rows", "Rows in a table.", Stats.TableSize::rows);
        perTable("disk_bytes", "Size of a table's segments.", Stats.TableSize::diskBytes);
        perView("rows", "Rows in a materialized view.", ViewStatus::rows);
        perView("disk_bytes", "Size of its segments.", ViewStatus::diskBytes);
        perView(
                "lag_seconds",
                "Age of the oldest change that it lacks.",
                view -> seconds(view.backlog().lag().toNanos()));
        perView(
                "pending_ranges",
                "Ranges of time that await its refresh.",
                view -> view.backlog().ranges());
        perView(
                "pending_partitions",
                "Partitions that await its refresh.",
                view -> view.backlog().partitions());
        perView("invalid", "1 if its last refresh failed.", view -> view.invalidationReason() == null ? 0 : 1);
    }

    private void addLake() {
        perLakeTable("pending_partitions", "Partitions that await their export.", LakeStatus::pendingPartitions);
        perLakeTable(
                "lag_seconds",
                "Time since the lake last had every change, if it lacks one.",
                table -> seconds(table.lag().toNanos()));
        perLakeTable("files_written", "Files written since the server started.", LakeStatus::filesWritten);
        perLakeTable("failing", "1 if the export reports an error.", table -> table.lastError() == null ? 0 : 1);
    }

    private void perLakeTable(String name, String help, Function<LakeStatus, Object> value) {
        gauges("lake_" + name, "table", help, stats.lake(), LakeStatus::name, value);
    }

    private void addFeed(FeedStatus feed) {
        gauge("kafka_up", "1 while the Kafka feed is running.", feed.state() == FeedStatus.State.RUNNING ? 1 : 0);
        gauge("kafka_stopped", "1 once a gap has stopped it.", feed.state() == FeedStatus.State.STOPPED ? 1 : 0);
        counter("kafka_records_total", "Records that it has taken, with the rejected ones.", feed.records());
        counter("kafka_rows_total", "Rows that it has stored.", feed.rows());
        counter("kafka_rejected_total", "Records that it has rejected.", feed.rejected());
        family("kafka_lag", "gauge", "Offsets of a partition that are not stored yet.");
        for (FeedStatus.Partition partition : feed.partitions()) {
            // The name of a topic has nothing to escape.
            sample(
                    "kafka_lag{topic=\"" + partition.topic() + "\",partition=\"" + partition.number() + "\"}",
                    partition.lag());
        }
    }

    private void counter(String name, String help, long value) {
        family(name, "counter", help);
        sample(name, value);
    }

    private void gauge(String name, String help, long value) {
        family(name, "gauge", help);
        sample(name, value);
    }

    private void perTable(String name, String help, Function<Stats.TableSize, Object> value) {
        gauges("table_" + name, "table", help, stats.tables(), Stats.TableSize::name, value);
    }

    private void perView(String name, String help, Function<ViewStatus, Object> value) {
        gauges("view_" + name, "view", help, stats.views(), ViewStatus::name, value);
    }

    private <T> void gauges(
            String metric,
            String kind,
            String help,
            List<T> items,
            Function<T, String> label,
            Function<T, Object> value) {
        family(metric, "gauge", help);
        items.forEach(item -> sample(metric + label(kind, label.apply(item)), value.apply(item)));
    }

    /** Two buckets to a power of ten. Unlike percentiles, they let a monitor look at any stretch of time. */
    private void histogram(String name, String help, Histogram nanos) {
        family(name, "histogram", help);
        for (long decade = FIRST_BUCKET_NANOS; decade <= LAST_BUCKET_NANOS; decade *= 10) {
            for (long bound : List.of(decade, 3 * decade)) {
                sample(name + "_bucket" + label("le", seconds(bound)), nanos.getCountBetweenValues(0, bound));
            }
        }
        sample(name + "_bucket" + label("le", "+Inf"), nanos.getTotalCount());
        sample(name + "_sum", seconds(Math.round(nanos.getMean() * nanos.getTotalCount())));
        sample(name + "_count", nanos.getTotalCount());
    }

    private void family(String name, String type, String help) {
        text.append("# HELP kdb_%s %s\n# TYPE kdb_%s %s\n".formatted(name, help, name, type));
    }

    private void sample(String series, Object value) {
        text.append("kdb_").append(series).append(' ').append(value).append('\n');
    }

    private static String label(String name, String value) {
        return "{" + name + "=\""
                + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"}";
    }

    private static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString();
    }
}
