package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression.StringLiteral;
import io.kdb.sql.syntax.ViewStatement.BucketRange;
import io.kdb.sql.syntax.ViewStatement.PartitionRange;
import io.kdb.sql.syntax.ViewStatement.RefreshMode;
import io.kdb.sql.syntax.ViewStatement.Whole;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Period;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.refresh.Refresh;
import io.kdb.sql.view.region.Region;
import io.kdb.store.schema.Partitioning;
import java.time.ZoneOffset;

/** The forms of {@code REFRESH MATERIALIZED VIEW}. */
final class RefreshModes {
    private RefreshModes() {}

    /** Does the work of one form, and returns the end of its message. */
    static String run(RefreshMode mode, RefreshJob job, Partitioning partitions) {
        return switch (mode) {
            case Whole.PLAIN -> {
                job.recomputeAll();
                yield computed(job) + (job.isInParts() ? written(job) : "");
            }
            case Whole.CONCURRENTLY -> {
                job.recomputeAll();
                yield computed(job) + written(job);
            }
            case Whole.FULL -> {
                job.rewriteAll();
                yield computed(job) + (job.isInParts() ? written(job) : "");
            }
            case Whole.INCREMENTAL -> {
                job.applyPending(Long.MAX_VALUE);
                yield "refreshed incrementally: " + job.written() + " row(s) changed";
            }
            case BucketRange range -> {
                Period times = period(range.from(), range.to());
                yield recompute(job, times.from(), times.to());
            }
            case PartitionRange range -> {
                Period times = period(range.from(), range.to() == null ? range.from() : range.to());
                yield recompute(job, partitions.floor(times.from()), partitions.next(times.to()) - 1);
            }
        };
    }

    private static String recompute(RefreshJob job, long first, long last) {
        Buckets buckets = job.step(Refresh::buckets);
        Region region = Region.covering(first, last, buckets, null);
        job.recompute(region);
        return computed(job) + " from " + Timestamps.format(region.from()) + " to "
                + Timestamps.format(buckets.next(last)) + written(job);
    }

    private static String computed(RefreshJob job) {
        return "refreshed: " + job.rows() + " row(s)";
    }

    private static String written(RefreshJob job) {
        return ", " + job.written() + " written";
    }

    private static Period period(StringLiteral from, StringLiteral to) {
        long first = time(from);
        long last = time(to);
        if (first > last) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    to.at(),
                    "the range ends at '" + to.value() + "', before its start '" + from.value() + "'");
        }
        return new Period(first, last);
    }

    private static long time(StringLiteral text) {
        try {
            return Timestamps.parse(text.value(), ZoneOffset.UTC);
        } catch (SqlException e) {
            throw e.at(text.at());
        }
    }
}
