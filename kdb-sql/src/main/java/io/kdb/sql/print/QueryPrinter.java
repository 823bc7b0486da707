package io.kdb.sql.print;

import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.sql.syntax.QueryBody.SetOperator;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Select;
import java.util.regex.Pattern;

/** Queries and their clauses. */
final class QueryPrinter {
    private static final Pattern NOT_FILL_VALUES = SqlText.keywords("NONE", "LINEAR", "PREV");

    private QueryPrinter() {}

    static void query(SqlText out, Query query) {
        out.list(
                "WITH ",
                query.with(),
                named -> out.name(named.name())
                        .names(" ", named.columns())
                        .add(" AS ")
                        .subquery(named.query()));
        body(out.addIf(!query.with().isEmpty(), " "), query.body());
        CallPrinter.orderBy(out, " ", query.orderBy())
                .expression(" LIMIT ", query.limit())
                .expression(" OFFSET ", query.offset());
    }

    private static void body(SqlText out, QueryBody body) {
        switch (body) {
            case Query query -> out.subquery(query);
            case Select select -> select(out, select);
            case QueryBody.Values values ->
                out.list(
                        "VALUES ",
                        values.rows(),
                        row -> out.expressions("(", row).add(")"));
            case QueryBody.Compound compound -> compound(out, compound);
        }
    }

    private static void compound(SqlText out, QueryBody.Compound compound) {
        for (int i = 0; i < compound.operands().size(); i++) {
            QueryBody operand = compound.operands().get(i);
            if (i > 0) {
                out.word(" ", compound.operator()).add(compound.all() ? " ALL " : " ");
            }
            boolean brackets =
                    operand instanceof QueryBody.Compound inner && rank(inner) < rank(compound) + (i > 0 ? 1 : 0);
            body(out.addIf(brackets, "("), operand);
            out.addIf(brackets, ")");
        }
    }

    private static int rank(QueryBody.Compound compound) {
        return compound.operator() == SetOperator.INTERSECT ? 1 : 0;
    }

    private static void select(SqlText out, Select select) {
        out.add("SELECT ").addIf(select.distinct(), "DISTINCT ");
        out.expressions("ON (", select.distinctOn()).addIf(!select.distinctOn().isEmpty(), ") ");
        out.list("", select.items(), item -> item(out, item));
        if (select.from() != null) {
            FromPrinter.source(out.add(" FROM "), select.from());
        }
        out.expression(" WHERE ", select.where());
        if (select.latestOn() != null) {
            out.expression(" LATEST ON ", select.latestOn().time())
                    .expressions(" PARTITION BY ", select.latestOn().partitionBy());
        }
        if (select.sampleBy() != null) {
            sampleBy(out, select.sampleBy());
        }
        out.addIf(select.groupByAll(), " GROUP BY ALL")
                .expressions(" GROUP BY ", select.groupBy())
                .expression(" HAVING ", select.having());
        out.list(
                " WINDOW ",
                select.windows(),
                window -> CallPrinter.window(out.name(window.name()).add(" AS "), window.spec()));
        out.expression(" QUALIFY ", select.qualify());
    }

    private static void item(SqlText out, Select.Item item) {
        switch (item) {
            case Select.Star star ->
                ExpressionPrinter.qualifier(out, star.qualifier()).add("*");
            case Select.Output output -> out.expression(output.value()).name(" AS ", output.alias());
        }
    }

    private static void sampleBy(SqlText out, SampleBy sample) {
        out.span(" SAMPLE BY ", sample.step()).word(" WEEK START ", sample.weekStart());
        out.expression(" FROM ", sample.from()).expression(" TO ", sample.to());
        out.list(" FILL(", sample.fill(), item -> fill(out, item))
                .addIf(!sample.fill().isEmpty(), ")");
        out.addIf(sample.firstObservation(), " ALIGN TO FIRST OBSERVATION");
        out.addIf(sample.timeZone() != null || sample.offset() != null, " ALIGN TO CALENDAR");
        out.string(" TIME ZONE ", sample.timeZone()).string(" WITH OFFSET ", sample.offset());
    }

    private static void fill(SqlText out, SampleBy.FillItem item) {
        switch (item) {
            case SampleBy.FillNone _ -> out.add("NONE");
            case SampleBy.FillLinear _ -> out.add("LINEAR");
            case SampleBy.FillPrevious previous -> out.add("PREV").bracketedName("", previous.column());
            case SampleBy.FillValue constant -> out.unlike(NOT_FILL_VALUES, () -> out.expression(constant.value()));
        }
    }
}
