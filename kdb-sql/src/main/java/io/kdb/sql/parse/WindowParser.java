package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FrameSpec;
import io.kdb.sql.syntax.FrameSpec.Bound;
import io.kdb.sql.syntax.FrameSpec.Side;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Precedence;
import io.kdb.sql.syntax.WindowSpec;
import java.util.List;
import java.util.Set;

/** Windows, their frames, and ORDER BY. */
final class WindowParser {
    private static final Set<String> FRAME_WORDS = Set.of("ROWS", "RANGE", "GROUPS");

    private WindowParser() {}

    static List<OrderItem> optionalOrderBy(Tokens in) {
        return in.at("ORDER") ? orderBy(in) : List.of();
    }

    static List<OrderItem> orderBy(Tokens in) {
        in.expect("ORDER", "BY");
        return in.list(() -> orderItem(in));
    }

    private static OrderItem orderItem(Tokens in) {
        Expression key = ExpressionParser.expression(in);
        boolean descending = !in.accept("ASC") && in.accept("DESC");
        boolean nullsFirst = in.accept("NULLS", "FIRST") || (!in.accept("NULLS", "LAST") && descending);
        return new OrderItem(key, descending, nullsFirst);
    }

    static WindowSpec over(Tokens in) {
        return in.at("(")
                ? window(in)
                : new WindowSpec(in.position(), in.name("a window name or '('"), List.of(), List.of(), null);
    }

    static WindowSpec window(Tokens in) {
        Position at = in.position();
        in.expect("(");
        Name base = in.peek().isName() && !in.at("PARTITION", "BY") && !atFrame(in) ? in.name("a window name") : null;
        List<Expression> partitionBy = in.accept("PARTITION", "BY") ? ExpressionParser.expressions(in) : List.of();
        List<OrderItem> orderBy = optionalOrderBy(in);
        FrameSpec frame = atFrame(in) ? frame(in) : null;
        if (in.at("EXCLUDE") && !in.accept("EXCLUDE", "NO", "OTHERS")) {
            throw in.unsupported(
                    "EXCLUDE is not supported in a window; end the frame at 1 PRECEDING to leave out the current row");
        }
        in.expect(")");
        return new WindowSpec(at, base, partitionBy, orderBy, frame);
    }

    private static boolean atFrame(Tokens in) {
        return FRAME_WORDS.contains(in.peek().keyword());
    }

    static FrameSpec frame(Tokens in) {
        Position at = in.position();
        if (in.at("GROUPS")) {
            throw in.unsupported("a frame of GROUPS is not supported; use ROWS or RANGE");
        }
        FrameSpec.Unit unit = in.oneOf(FrameSpec.Unit.values());
        boolean between = in.accept("BETWEEN");
        Bound start = bound(in);
        Bound end = new Bound(Side.CURRENT_ROW, null);
        if (between) {
            in.expect("AND");
            end = bound(in);
        }
        if (start.side() == Side.UNBOUNDED_FOLLOWING
                || end.side() == Side.UNBOUNDED_PRECEDING
                || start.side().compareTo(end.side()) > 0) {
            throw new SqlException(SqlState.WINDOWING_ERROR, at, "the frame starts after its end");
        }
        return new FrameSpec(at, unit, start, end);
    }

    private static Bound bound(Tokens in) {
        if (in.accept("CURRENT", "ROW")) {
            return new Bound(Side.CURRENT_ROW, null);
        }
        if (in.accept("UNBOUNDED")) {
            return new Bound(preceding(in) ? Side.UNBOUNDED_PRECEDING : Side.UNBOUNDED_FOLLOWING, null);
        }
        Expression offset =
                SpanParser.atSpan(in) ? SpanParser.interval(in) : ExpressionParser.expression(in, Precedence.OTHER);
        return new Bound(preceding(in) ? Side.PRECEDING : Side.FOLLOWING, offset);
    }

    private static boolean preceding(Tokens in) {
        if (!in.at("PRECEDING") && !in.at("FOLLOWING")) {
            throw in.expected("PRECEDING or FOLLOWING");
        }
        return in.next().is("PRECEDING");
    }
}
