package io.kdb.sql.print;

import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What follows REFRESH in the definition of a materialized view. */
public final class SchedulePrinter {
    private SchedulePrinter() {}

    public static String print(RefreshPolicy policy, @Nullable Schedule schedule) {
        if (schedule == null) {
            return policy.words();
        }
        String timing = switch (schedule.timing()) {
            case Schedule.Every every -> span("EVERY ", every.interval()) + span(" OFFSET ", every.offset());
            case Schedule.After after -> span("AFTER ", after.interval());
            case Schedule.Manual _ -> "MANUAL";
        };
        SqlText out = new SqlText()
                .addIf(
                        policy == RefreshPolicy.AUTO,
                        schedule.timing() instanceof Schedule.Manual ? "AUTO ON " : "AUTO ON SCHEDULE ")
                .add(timing + span(" RANDOMIZE FOR ", schedule.spread()));
        return out.list(" DEPENDS ON ", schedule.dependsOn(), out::name)
                .addIf(schedule.appends(), " APPEND")
                .addIf(schedule.startsEmpty(), " EMPTY")
                .toString();
    }

    private static String span(String prefix, @Nullable Span span) {
        return span == null ? "" : prefix + span.inWords().toUpperCase(Locale.ROOT);
    }
}
