package io.kdb.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement that creates, changes, refreshes or removes a view of any kind. */
public sealed interface ViewStatement extends Statement {
    Name view();

    /** A plain or a cached view. */
    record CreateView(
            Name view, boolean orReplace, boolean ifNotExists, boolean cached, boolean refreshOnCommit, Query query)
            implements ViewStatement {}

    record AlterView(Name view, Query query) implements ViewStatement {}

    record CreateMaterializedView(Name view, boolean ifNotExists, ViewOptions options, Query query)
            implements ViewStatement {}

    /** {@code CREATE OR REPLACE MATERIALIZED VIEW}, perhaps with {@code FORGET EXPIRED}. */
    record ReplaceMaterializedView(CreateMaterializedView definition, boolean forgetsExpired) implements ViewStatement {
        @Override
        public Name view() {
            return definition.view();
        }
    }

    /** {@code VERIFY MATERIALIZED VIEW name}. */
    record VerifyView(Name view) implements ViewStatement {}

    /** No span ({@code NONE}, or a span of zero) keeps rows for ever. */
    record SetViewTtl(Name view, @Nullable Span ttl) implements ViewStatement {}

    /** {@code ALTER MATERIALIZED VIEW ... MODIFY REFRESH}. */
    record ModifyRefresh(Name view, RefreshPolicy refresh, Schedule schedule) implements ViewStatement {}

    /** {@code materialized} says only whether the word was written. */
    record RefreshView(Name view, boolean materialized, RefreshMode mode) implements ViewStatement {}

    /** {@code materialized} says only whether the word was written. */
    record DropView(Name view, boolean materialized, boolean ifExists, boolean cascade) implements ViewStatement {}

    /** {@code SYSTEM action VIEW name}. */
    record ControlView(Name view, Action action) implements ViewStatement {}

    /** What a SYSTEM statement does about a view's refreshes. */
    enum Action {
        STOP,
        START,
        REFRESH,
        CANCEL,
        WAIT
    }

    /** The options of a materialized view, from before and after its query. Each is absent unless it was written. */
    record ViewOptions(
            @Nullable PartitionUnit partitionBy,
            @Nullable Span ttl,
            @Nullable Name base,
            @Nullable Name key,
            Expression.@Nullable StringLiteral lookback,
            @Nullable Name timeColumn,
            RefreshPolicy refresh,
            @Nullable Schedule schedule) {
        public ViewOptions withTtl(@Nullable Span other) {
            return new ViewOptions(partitionBy, other, base, key, lookback, timeColumn, refresh, schedule);
        }

        public boolean appends() {
            return schedule != null && schedule.appends();
        }

        public boolean startsEmpty() {
            return schedule != null && schedule.startsEmpty();
        }

        public ViewOptions withSchedule(Schedule other) {
            return new ViewOptions(partitionBy, ttl, base, key, lookback, timeColumn, refresh, other);
        }
    }

    /** When a materialized view is refreshed, and which queries it may have. */
    enum RefreshPolicy {
        /** After each commit, over the buckets of one table. */
        ON_INSERT,
        /** After each commit, or on a schedule, for any query that gives the same rows for the same tables. */
        AUTO,
        /** On a schedule, by running the whole query, which may be any. */
        COMPLETE;

        /** The words after REFRESH. */
        public String words() {
            return name().replace('_', ' ');
        }
    }

    /** Which rows a REFRESH computes and writes. */
    sealed interface RefreshMode {}

    /** The modes that cover the whole view. PLAIN has no word of its own. */
    enum Whole implements RefreshMode {
        PLAIN,
        CONCURRENTLY,
        FULL,
        INCREMENTAL
    }

    /** {@code RANGE FROM 'time' TO 'time'}: the buckets that hold those times. */
    record BucketRange(Expression.StringLiteral from, Expression.StringLiteral to) implements RefreshMode {}

    /** {@code FOR 'time' [TO 'time']}: the view's partitions that hold those times. */
    record PartitionRange(Expression.StringLiteral from, Expression.@Nullable StringLiteral to)
            implements RefreshMode {}
}
