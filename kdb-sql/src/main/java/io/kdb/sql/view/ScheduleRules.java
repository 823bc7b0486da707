package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.ModifyRefresh;
import io.kdb.sql.syntax.ViewStatement.RefreshMode;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.syntax.ViewStatement.ViewOptions;
import io.kdb.sql.syntax.ViewStatement.Whole;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.schedule.Timetable;
import io.kdb.store.table.Snapshot;

/** What is refused of the statements about views with schedules. */
final class ScheduleRules {
    private ScheduleRules() {}

    static void check(CreateMaterializedView view, Snapshot snapshot) {
        if (!(view.options().schedule() instanceof Schedule schedule)) {
            return;
        }
        var _ = new Timetable(schedule);
        if (schedule.appends() && view.options().refresh() == RefreshPolicy.AUTO) {
            throw refusal(
                    "APPEND cannot go with REFRESH AUTO, which changes rows in place; leave out AUTO ON SCHEDULE");
        }
        for (Name awaited : schedule.dependsOn()) {
            if (!awaited.matches(view.view().text())) {
                try {
                    ViewSchemas.find(snapshot, awaited.text(), true);
                } catch (SqlException e) {
                    throw e.within("DEPENDS ON").at(awaited.at());
                }
            }
        }
    }

    /** A view's definition with another schedule. What a refresh does to its rows stays as it is. */
    static CreateMaterializedView modified(CreateMaterializedView view, ModifyRefresh statement) {
        String name = ViewSchemas.named(view.view().text());
        ViewOptions options = view.options();
        Schedule wanted = statement.schedule();
        if (options.schedule() == null) {
            throw refusal(
                    name
                            + " follows each commit and has no schedule; to give it one, use CREATE OR REPLACE MATERIALIZED VIEW");
        }
        if (statement.refresh() == RefreshPolicy.AUTO && options.refresh() != RefreshPolicy.AUTO) {
            throw refusal(
                    name + " runs its whole query; to make it REFRESH AUTO, use CREATE OR REPLACE MATERIALIZED VIEW");
        }
        if ((wanted.appends() && !options.appends()) || wanted.startsEmpty()) {
            throw refusal("APPEND and EMPTY can be chosen only when a view is created");
        }
        Schedule schedule =
                new Schedule(wanted.timing(), wanted.spread(), wanted.dependsOn(), options.appends(), false);
        return new CreateMaterializedView(view.view(), false, options.withSchedule(schedule), view.query());
    }

    /** Refuses the forms of REFRESH that a view which runs its whole query has no meaning for. */
    static void requireComplete(RefreshMode mode, CreateMaterializedView view) {
        String name = ViewSchemas.named(view.view().text());
        if (!(mode instanceof Whole) || mode == Whole.INCREMENTAL) {
            throw refusal(name + " runs its whole query each time; refresh it without RANGE, FOR or INCREMENTAL");
        }
        if (mode == Whole.FULL && view.options().appends()) {
            throw refusal(name + " has APPEND, and cannot compute its earlier rows again; refresh it without FULL");
        }
    }

    private static SqlException refusal(String message) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
}
