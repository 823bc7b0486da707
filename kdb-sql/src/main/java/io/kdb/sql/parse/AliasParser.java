package io.kdb.sql.parse;

import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Name;
import org.jspecify.annotations.Nullable;

/** Aliases. Without AS, the token after a word decides whether it is an alias or the start of the next clause. */
final class AliasParser {
    private AliasParser() {}

    static @Nullable Name optionalName(Tokens in) {
        if (in.accept("AS")) {
            return in.label("a name");
        }
        return in.peek().isName() && !startsClause(in) ? in.label("a name") : null;
    }

    static FromItem.@Nullable Alias optionalAlias(Tokens in) {
        Name name = optionalName(in);
        return name == null ? null : new FromItem.Alias(name, in.optionalColumnNames());
    }

    private static boolean startsClause(Tokens in) {
        Token after = in.peek(1);
        return switch (in.peek().keyword()) {
            case "ASOF", "LT" -> after.is("JOIN") || after.is("LEFT");
            case "LATEST" -> after.is("ON") || after.is("BY");
            case "SAMPLE", "PARTITION" -> after.is("BY");
            case "REFRESH" -> after.is("ON") || after.is("IMMEDIATE");
            case "TOLERANCE", "TTL" -> after.is(Kind.NUMBER) || after.is(Kind.SPAN) || after.is(Kind.STRING);
            case "TIMESTAMP", "TIMESERIES", "KEY" -> after.is("(");
            case "TABLESAMPLE" -> after.isName();
            case "RANGE" -> after.is("BETWEEN");
            case "SET" -> after.isName();
            default -> false;
        };
    }
}
