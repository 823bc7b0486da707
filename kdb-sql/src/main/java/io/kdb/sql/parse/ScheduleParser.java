package io.kdb.sql.parse;

import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.Span;
import java.util.List;

/** What follows REFRESH in a materialized view that has a schedule. */
final class ScheduleParser {
    private ScheduleParser() {}

    static boolean atSchedule(Tokens in) {
        return in.at("EVERY") || in.at("AFTER") || in.at("MANUAL");
    }

    /** Whether a schedule follows the word AUTO. If so, it takes the words that lead to it. */
    static boolean acceptAfterAuto(Tokens in) {
        return in.at("ON", "MANUAL") ? in.accept("ON") : in.accept("ON", "SCHEDULE");
    }

    static Schedule schedule(Tokens in) {
        Schedule.Timing timing = timing(in);
        if (in.at("OFFSET")) {
            throw in.error("OFFSET goes right after the interval of REFRESH EVERY, and with nothing else");
        }
        if (timing instanceof Schedule.Manual && in.at("RANDOMIZE")) {
            throw in.error("RANDOMIZE FOR needs REFRESH EVERY or REFRESH AFTER");
        }
        Span spread = in.accept("RANDOMIZE", "FOR") ? SpanParser.span(in) : null;
        List<Name> dependsOn =
                in.accept("DEPENDS", "ON") ? in.list(() -> SchemaParser.ownName(in, "a view name")) : List.of();
        return new Schedule(timing, spread, dependsOn, in.accept("APPEND"), in.accept("EMPTY"));
    }

    /** A schedule with APPEND or EMPTY, if one comes next. They may also stand among the view's other options. */
    static Schedule withFlags(Tokens in, Schedule plain) {
        boolean appends = in.accept("APPEND") || plain.appends();
        boolean startsEmpty = in.accept("EMPTY") || plain.startsEmpty();
        return new Schedule(plain.timing(), plain.spread(), plain.dependsOn(), appends, startsEmpty);
    }

    private static Schedule.Timing timing(Tokens in) {
        if (in.accept("EVERY")) {
            return new Schedule.Every(SpanParser.span(in), in.accept("OFFSET") ? SpanParser.span(in) : null);
        }
        if (in.accept("AFTER")) {
            return new Schedule.After(SpanParser.span(in));
        }
        if (in.accept("MANUAL")) {
            return new Schedule.Manual();
        }
        throw in.expected("EVERY, AFTER or MANUAL");
    }
}
