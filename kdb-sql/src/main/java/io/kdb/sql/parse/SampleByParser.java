package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Span;
import java.time.DayOfWeek;
import java.util.List;

/** The SAMPLE BY clause. */
final class SampleByParser {
    private SampleByParser() {}

    static SampleBy sampleBy(Tokens in) {
        Position at = in.position();
        in.expect("SAMPLE", "BY");
        Span step = SpanParser.span(in);
        if (step.count() == 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, step.at(), "SAMPLE BY needs a span above zero");
        }
        DayOfWeek weekStart = in.at("WEEK") ? weekStart(in, step) : null;
        Expression from = in.accept("FROM") ? ExpressionParser.expression(in) : null;
        Expression to = in.accept("TO") ? ExpressionParser.expression(in) : null;
        List<SampleBy.FillItem> fill = in.accept("FILL") ? in.bracketed(() -> in.list(() -> fillItem(in))) : List.of();
        boolean firstObservation = in.accept("ALIGN", "TO", "FIRST", "OBSERVATION");
        String zone = null;
        String offset = null;
        if (!firstObservation && in.accept("ALIGN")) {
            if (!in.accept("TO", "CALENDAR")) {
                throw in.error("expected ALIGN TO CALENDAR or ALIGN TO FIRST OBSERVATION");
            }
            zone = in.accept("TIME", "ZONE") ? in.string("a time zone").value() : null;
            offset = in.accept("WITH", "OFFSET")
                    ? in.string("an offset such as '09:30'").value()
                    : null;
        }
        if (fill.isEmpty() && in.at("FILL")) {
            throw in.error("FILL must come before ALIGN TO");
        }
        return new SampleBy(at, step, weekStart, from, to, fill, firstObservation, zone, offset);
    }

    private static DayOfWeek weekStart(Tokens in, Span step) {
        if (step.unit() != Span.Unit.WEEK) {
            throw in.error("WEEK START needs buckets of weeks, such as SAMPLE BY 1w");
        }
        in.expect("WEEK", "START");
        return in.oneOf(DayOfWeek.values());
    }

    private static SampleBy.FillItem fillItem(Tokens in) {
        if (in.accept("NONE")) {
            return new SampleBy.FillNone();
        }
        if (in.accept("LINEAR")) {
            return new SampleBy.FillLinear();
        }
        if (in.accept("PREV")) {
            return new SampleBy.FillPrevious(in.at("(") ? in.bracketed(in::columnName) : null);
        }
        return new SampleBy.FillValue(ExpressionParser.expression(in));
    }
}
