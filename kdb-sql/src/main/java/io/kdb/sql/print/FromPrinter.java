package io.kdb.sql.print;

import io.kdb.sql.syntax.FromItem;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sources and joins. */
final class FromPrinter {
    private static final Pattern NOT_SOURCES = SqlText.keywords("LATERAL");

    private FromPrinter() {}

    static void source(SqlText out, FromItem item) {
        switch (item) {
            case FromItem.Named named -> {
                alias(ExpressionPrinter.qualifier(out, named.schema()).name(named.name()), named.alias());
                out.expression(" TABLESAMPLE BERNOULLI (", named.samplePercent())
                        .addIf(named.samplePercent() != null, ")");
            }
            case FromItem.Derived derived ->
                alias(out.subquery(derived.query()).bracketedName(" TIMESTAMP", derived.timeColumn()), derived.alias());
            case FromItem.FunctionSource call ->
                alias(
                        out.nameUnlike(NOT_SOURCES, call.name())
                                .add("(")
                                .expressions("", call.arguments())
                                .add(")")
                                .addIf(call.withOrdinality(), " WITH ORDINALITY"),
                        call.alias());
            case FromItem.Joined join -> join(out, join.left(), words(join), join.right(), join.match());
            case FromItem.AsofJoined join ->
                join(out, join.left(), join.strict() ? "LT " : "ASOF ", join.right(), join.match())
                        .span(" TOLERANCE ", join.tolerance());
            case FromItem.WindowJoined join -> {
                CallPrinter.frame(
                        join(out, join.left(), "WINDOW ", join.right(), join.match())
                                .add(" "),
                        join.frame());
                out.add(join.includePrevailing() ? " INCLUDE PREVAILING" : " EXCLUDE PREVAILING");
            }
        }
    }

    private static void alias(SqlText out, FromItem.@Nullable Alias alias) {
        if (alias != null) {
            out.name(" AS ", alias.name()).names(" ", alias.columns());
        }
    }

    /** The words before JOIN. */
    private static String words(FromItem.Joined join) {
        String type = join.type() == FromItem.JoinType.INNER ? "" : join.type().name() + " ";
        return switch (join.match()) {
            case FromItem.Always _ -> "CROSS ";
            case FromItem.Natural _ -> "NATURAL " + type;
            case FromItem.On _, FromItem.Using _, FromItem.SameNames _ -> type;
        };
    }

    private static SqlText join(SqlText out, FromItem left, String words, FromItem right, FromItem.Match match) {
        source(out, left);
        boolean brackets = right instanceof FromItem.Joined
                || right instanceof FromItem.AsofJoined
                || right instanceof FromItem.WindowJoined;
        source(out.add(" " + words + "JOIN ").addIf(brackets, "("), right);
        out.addIf(brackets, ")");
        return switch (match) {
            case FromItem.Always _, FromItem.Natural _ -> out;
            case FromItem.On on -> out.expression(" ON ", on.condition());
            case FromItem.Using using -> out.names(" USING ", using.columns());
            case FromItem.SameNames same -> out.names(" ON ", same.columns());
        };
    }
}
