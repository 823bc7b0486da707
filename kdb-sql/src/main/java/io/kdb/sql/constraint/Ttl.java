package io.kdb.sql.constraint;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** How long a table or a materialized view keeps its rows. It is an attribute of the schema, such as {@code 30 DAY}. */
public final class Ttl {
    private static final String ATTRIBUTE = "ttl";

    private Ttl() {}

    public static @Nullable Span of(TableSchema schema) {
        String text = schema.attributes().get(ATTRIBUTE);
        return text == null ? null : StoredText.decode("a TTL", text, Ttl::decode);
    }

    private static Span decode(String text) {
        String[] words = text.split(" ", 2);
        long count = Long.parseLong(words[0]);
        if (count <= 0) {
            throw new IllegalArgumentException("it would expire every row");
        }
        return new Span(Position.START, count, Span.Unit.valueOf(words[1]));
    }

    /** A schema with another TTL, or with none. */
    public static TableSchema set(TableSchema schema, @Nullable Span ttl) {
        if (ttl == null) {
            return schema.withAttribute(ATTRIBUTE, null);
        }
        if (!schema.isTimeSeries()) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    ttl.at(),
                    "TTL needs a time column; name one with TIMESERIES(column)");
        }
        return schema.withAttribute(ATTRIBUTE, ttl.count() + " " + ttl.unit());
    }

    /**
     * The time before which a table's partitions have expired, if it has rows there. The TTL counts back from the newest
     * row or from now, whichever is earlier, and a partition expires once all the time that it covers is that old.
     */
    public static OptionalLong horizon(Table table, Instant now) {
        Span ttl = of(table.schema());
        List<PartitionInfo> partitions = ttl == null ? List.of() : table.partitions(Long.MIN_VALUE, Long.MAX_VALUE);
        if (ttl == null || partitions.isEmpty()) {
            return OptionalLong.empty();
        }
        long oldest = partitions.getFirst().start();
        long nowNanos = Nanos.saturated(now);
        // The outline's newest time costs nothing, but may be that of a deleted row.
        if (horizon(table, ttl, Math.min(nowNanos, partitions.getLast().maxTime())) <= oldest) {
            return OptionalLong.empty();
        }
        long horizon = horizon(table, ttl, Math.min(nowNanos, newestTime(table, partitions.getLast())));
        return horizon > oldest ? OptionalLong.of(horizon) : OptionalLong.empty();
    }

    private static long horizon(Table table, Span ttl, long from) {
        ChronoUnit unit = switch (ttl.unit()) {
            case NANOSECOND -> ChronoUnit.NANOS;
            case MICROSECOND -> ChronoUnit.MICROS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, YEAR -> ChronoUnit.valueOf(ttl.unit() + "S");
        };
        LocalDateTime end = Nanos.toLocal(from, ZoneOffset.UTC);
        try {
            Instant oldestKept = end.minus(ttl.count(), unit).toInstant(ZoneOffset.UTC);
            return table.schema().partitioning().floor(Nanos.saturated(oldestKept));
        } catch (DateTimeException | ArithmeticException _) {
            // Longer than the calendar.
            return Long.MIN_VALUE;
        }
    }

    private static long newestTime(Table table, PartitionInfo last) {
        long newest = last.start();
        try (BatchCursor rows =
                table.scanLatest(ScanSpec.all(table.schema().timeColumn()).between(last.start(), Long.MAX_VALUE))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                long[] times = batch.column(0).longs(batch.size()).values();
                for (int row = 0; row < batch.size(); row++) {
                    newest = Math.max(newest, times[row]);
                }
            }
        }
        return newest;
    }
}
