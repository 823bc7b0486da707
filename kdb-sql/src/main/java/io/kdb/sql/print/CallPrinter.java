package io.kdb.sql.print;

import io.kdb.sql.syntax.CallOptions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FrameSpec;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Precedence;
import io.kdb.sql.syntax.WindowSpec;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Function calls, windows, frames and ORDER BY. */
final class CallPrinter {
    /** Reserved words that the parser also takes as functions. */
    private static final Set<String> RESERVED_FUNCTIONS = Set.of("left", "right");

    private static final Pattern NOT_CALLS = SqlText.keywords("ANY", "SOME", "ARRAY", "EXISTS", "ROW");
    private static final Pattern NOT_WINDOWS = SqlText.keywords("ROWS", "RANGE", "GROUPS");
    private static final Pattern NOT_OFFSETS = SqlText.keywords("UNBOUNDED");

    private CallPrinter() {}

    static void call(SqlText out, Expression.FunctionCall call) {
        CallOptions options = call.options();
        name(out, call).add("(");
        if (call.name().equals("extract")
                && call.arguments().size() == 2
                && call.arguments().getFirst() instanceof Expression.StringLiteral(var _, String field)
                && field.matches("[a-z]+")) {
            out.add(field).expression(" FROM ", call.arguments().getLast());
        } else {
            out.addIf(options.star(), "*")
                    .addIf(options.distinct(), "DISTINCT ")
                    .expressions("", call.arguments());
        }
        orderBy(out, " ", options.orderBy()).add(")");
        orderBy(out, " WITHIN GROUP (", options.withinGroup())
                .addIf(!options.withinGroup().isEmpty(), ")");
        out.expression(" FILTER (WHERE ", options.filter()).addIf(options.filter() != null, ")");
        out.addIf(options.ignoreNulls(), " IGNORE NULLS");
        if (options.over() != null) {
            over(out.add(" OVER "), options.over());
        }
    }

    private static SqlText name(SqlText out, Expression.FunctionCall call) {
        String name = call.name();
        boolean today = name.equals("current_date") && call.arguments().isEmpty();
        return today || RESERVED_FUNCTIONS.contains(name) ? out.add(name) : out.nameUnlike(NOT_CALLS, name);
    }

    static SqlText orderBy(SqlText out, String prefix, List<OrderItem> items) {
        return out.list(
                prefix + "ORDER BY ",
                items,
                item -> out.expression(item.key())
                        .addIf(item.descending(), " DESC")
                        .addIf(
                                item.nullsFirst() != item.descending(),
                                item.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
    }

    private static void over(SqlText out, WindowSpec window) {
        if (window.base() != null
                && window.partitionBy().isEmpty()
                && window.orderBy().isEmpty()
                && window.frame() == null) {
            out.name(window.base());
        } else {
            window(out, window);
        }
    }

    static void window(SqlText out, WindowSpec window) {
        out.add("(");
        if (window.base() != null) {
            out.nameUnlike(NOT_WINDOWS, window.base().text());
        }
        boolean started = window.base() != null;
        out.expressions(started ? " PARTITION BY " : "PARTITION BY ", window.partitionBy());
        started |= !window.partitionBy().isEmpty();
        orderBy(out, started ? " " : "", window.orderBy());
        started |= !window.orderBy().isEmpty();
        if (window.frame() != null) {
            frame(out.addIf(started, " "), window.frame());
        }
        out.add(")");
    }

    static void frame(SqlText out, FrameSpec frame) {
        bound(out.word("", frame.unit()).add(" BETWEEN "), frame.start());
        bound(out.add(" AND "), frame.end());
    }

    private static void bound(SqlText out, FrameSpec.Bound bound) {
        Expression offset = bound.offset();
        if (offset != null) {
            out.unlike(NOT_OFFSETS, () -> ExpressionPrinter.operand(out, offset, Precedence.OTHER))
                    .add(" ");
        }
        out.word("", bound.side());
    }
}
