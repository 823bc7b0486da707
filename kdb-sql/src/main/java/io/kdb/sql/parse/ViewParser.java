package io.kdb.sql.parse;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.syntax.ViewStatement.Whole;
import org.jspecify.annotations.Nullable;

/** Statements about views. All but REFRESH, SYSTEM and VERIFY start after their first word. */
final class ViewParser {
    private ViewParser() {}

    static ViewStatement create(Tokens in) {
        boolean orReplace = in.accept("OR", "REPLACE");
        boolean cached = in.accept("CACHED");
        boolean materialized = !cached && in.accept("MATERIALIZED");
        if (!in.accept("VIEW")) {
            throw in.expected(
                    orReplace || cached || materialized ? "VIEW" : "TABLE, VIEW, CACHED VIEW or MATERIALIZED VIEW");
        }
        if (orReplace && in.at("IF", "NOT", "EXISTS")) {
            throw in.error("OR REPLACE and IF NOT EXISTS cannot be used together");
        }
        boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
        Name view = viewName(in);
        if (materialized) {
            return materialized(in, view, orReplace, ifNotExists);
        }
        Query query = definition(in);
        if (!cached && in.at("REFRESH", "ON", "COMMIT")) {
            throw in.error(
                    "REFRESH ON COMMIT is only for cached views; expected CREATE CACHED VIEW " + view + " AS ...");
        }
        boolean refreshOnCommit = cached && in.accept("REFRESH");
        if (refreshOnCommit) {
            in.expect("ON", "COMMIT");
        }
        return new ViewStatement.CreateView(view, orReplace, ifNotExists, cached, refreshOnCommit, query);
    }

    private static ViewStatement materialized(Tokens in, Name view, boolean orReplace, boolean ifNotExists) {
        Options options = new Options(in, orReplace);
        options.read();
        Query query = definition(in);
        ViewStatement.CreateMaterializedView create =
                new ViewStatement.CreateMaterializedView(view, ifNotExists, options.read(), query);
        return orReplace ? new ViewStatement.ReplaceMaterializedView(create, options.forgetsExpired) : create;
    }

    static ViewStatement verify(Tokens in) {
        in.expect("VERIFY", "MATERIALIZED", "VIEW");
        return new ViewStatement.VerifyView(viewName(in));
    }

    static ViewStatement alter(Tokens in) {
        boolean materialized = materializedOrNot(in, "TABLE, VIEW or MATERIALIZED VIEW");
        Name view = viewName(in);
        if (materialized && in.accept("MODIFY", "REFRESH")) {
            boolean auto = in.accept("AUTO");
            if (auto && !ScheduleParser.acceptAfterAuto(in)) {
                throw in.expected("ON SCHEDULE or ON MANUAL");
            }
            return new ViewStatement.ModifyRefresh(
                    view, auto ? RefreshPolicy.AUTO : RefreshPolicy.COMPLETE, ScheduleParser.schedule(in));
        }
        if (materialized) {
            if (!in.accept("SET", "TTL")) {
                throw in.expected("SET TTL or MODIFY REFRESH");
            }
            return new ViewStatement.SetViewTtl(view, SpanParser.ttl(in));
        }
        if (!in.at("AS")) {
            throw in.unsupported("only ALTER VIEW " + view + " AS SELECT ... is supported");
        }
        return new ViewStatement.AlterView(view, definition(in));
    }

    static ViewStatement drop(Tokens in) {
        boolean materialized = materializedOrNot(in, "TABLE, VIEW or MATERIALIZED VIEW");
        boolean ifExists = in.accept("IF", "EXISTS");
        return new ViewStatement.DropView(viewName(in), materialized, ifExists, TableParser.cascades(in));
    }

    static ViewStatement control(Tokens in) {
        in.expect("SYSTEM");
        ViewStatement.Action action = in.oneOf(ViewStatement.Action.values());
        in.expect("VIEW");
        return new ViewStatement.ControlView(viewName(in), action);
    }

    static ViewStatement refresh(Tokens in) {
        in.expect("REFRESH");
        boolean materialized = materializedOrNot(in, "VIEW or MATERIALIZED VIEW");
        boolean concurrently = in.peek(1).isName() && in.accept("CONCURRENTLY");
        Name view = viewName(in);
        if (in.accept("WITH", "DATA") || concurrently) {
            return new ViewStatement.RefreshView(view, materialized, concurrently ? Whole.CONCURRENTLY : Whole.PLAIN);
        }
        return new ViewStatement.RefreshView(view, materialized, refreshMode(in));
    }

    private static ViewStatement.RefreshMode refreshMode(Tokens in) {
        if (in.accept("RANGE")) {
            in.expect("FROM");
            Expression.StringLiteral from = in.string("a time");
            in.expect("TO");
            return new ViewStatement.BucketRange(from, in.string("a time"));
        }
        if (in.accept("FOR")) {
            return new ViewStatement.PartitionRange(in.string("a time"), in.accept("TO") ? in.string("a time") : null);
        }
        if (in.accept("FULL")) {
            return Whole.FULL;
        }
        return in.accept("INCREMENTAL") ? Whole.INCREMENTAL : Whole.PLAIN;
    }

    /** Takes {@code [MATERIALIZED] VIEW}. */
    private static boolean materializedOrNot(Tokens in, String wanted) {
        boolean materialized = in.accept("MATERIALIZED");
        if (!in.accept("VIEW")) {
            throw in.expected(materialized ? "VIEW" : wanted);
        }
        return materialized;
    }

    private static Name viewName(Tokens in) {
        return SchemaParser.ownName(in, "a view name");
    }

    private static Query definition(Tokens in) {
        in.expect("AS");
        int parametersBefore = in.parameterCount();
        Query query = QueryParser.query(in);
        if (in.parameterCount() > parametersBefore) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER, query.at(), "a view's query cannot have bind parameters");
        }
        return query;
    }

    /** A materialized view's options, in any order and on either side of the query. */
    private static final class Options {
        private final Tokens in;
        private final boolean replaces;
        private boolean forgetsExpired;
        private @Nullable PartitionUnit partitionBy;
        private @Nullable Span ttl;
        private @Nullable Name base;
        private @Nullable Name key;
        private Expression.@Nullable StringLiteral lookback;
        private @Nullable Name timeColumn;
        private RefreshPolicy refresh = RefreshPolicy.ON_INSERT;
        private @Nullable Schedule schedule;

        Options(Tokens in, boolean replaces) {
            this.replaces = replaces;
            this.in = in;
        }

        ViewStatement.ViewOptions read() {
            while (true) {
                if (in.accept("PARTITION", "BY")) {
                    partitionBy = in.once("PARTITION BY", partitionBy, () -> in.oneOf(PartitionUnit.values()));
                } else if (ttl == null && in.accept("TTL")) {
                    ttl = SpanParser.ttl(in);
                } else if (in.accept("WITH", "BASE")) {
                    base = in.once("WITH BASE", base, () -> TableParser.tableName(in));
                } else if (in.accept("KEY")) {
                    key = in.once("KEY", key, () -> in.bracketed(in::columnName));
                } else if (in.accept("LOOKBACK")) {
                    lookback = in.once("LOOKBACK", lookback, () -> in.string("a time span such as '120 days'"));
                } else if (in.accept("TIMESTAMP")) {
                    timeColumn = in.once("TIMESTAMP", timeColumn, () -> in.bracketed(in::columnName));
                } else if (in.at("FORGET")) {
                    forgetExpired();
                } else if (in.accept("REFRESH")) {
                    refreshPolicy();
                } else if (schedule != null && (in.at("APPEND") || in.at("EMPTY"))) {
                    schedule = ScheduleParser.withFlags(in, schedule);
                } else if (!in.accept("INCREMENTAL") && !in.accept("WITH", "DATA")) {
                    return new ViewStatement.ViewOptions(
                            partitionBy, ttl, base, key, lookback, timeColumn, refresh, schedule);
                }
            }
        }

        private void forgetExpired() {
            if (!replaces) {
                throw in.error("FORGET EXPIRED is only for CREATE OR REPLACE MATERIALIZED VIEW");
            }
            in.expect("FORGET", "EXPIRED");
            forgetsExpired = true;
        }

        private void refreshPolicy() {
            if (schedule != null) {
                throw in.error("REFRESH is given twice");
            }
            if (in.accept("AUTO")) {
                refresh = RefreshPolicy.AUTO;
                schedule = ScheduleParser.acceptAfterAuto(in) ? ScheduleParser.schedule(in) : null;
            } else if (ScheduleParser.atSchedule(in)) {
                refresh = RefreshPolicy.COMPLETE;
                schedule = ScheduleParser.schedule(in);
            } else if (!in.accept("ON", "INSERT") && !in.acceptAny("IMMEDIATE", "INCREMENTAL")) {
                throw in.expected("ON INSERT, IMMEDIATE, AUTO, EVERY, AFTER or MANUAL");
            }
        }
    }
}
