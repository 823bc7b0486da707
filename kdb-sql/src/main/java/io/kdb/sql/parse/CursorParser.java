package io.kdb.sql.parse;

import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Name;
import java.util.List;

/** DECLARE, FETCH, MOVE and CLOSE. */
final class CursorParser {
    private static final String FORWARDS = "a cursor only goes forwards; declare it again to start over";
    private static final List<String> OTHER_DIRECTIONS =
            List.of("PRIOR", "FIRST", "LAST", "ABSOLUTE", "RELATIVE", "BACKWARD", "-");

    private CursorParser() {}

    static CursorStatement statement(Tokens in) {
        return switch (in.next().keyword()) {
            case "DECLARE" -> declare(in);
            case "FETCH" -> fetch(in, true);
            case "MOVE" -> fetch(in, false);
            default -> new CursorStatement.Close(in.accept("ALL") ? null : name(in));
        };
    }

    private static CursorStatement declare(Tokens in) {
        Name name = name(in);
        in.acceptAny("ASENSITIVE", "INSENSITIVE");
        in.accept("NO", "SCROLL");
        if (in.at("SCROLL") || in.at("BINARY")) {
            throw in.unsupported(in.peek().keyword() + " cursors are not supported");
        }
        in.expect("CURSOR");
        boolean hold = !in.accept("WITHOUT", "HOLD") && in.accept("WITH", "HOLD");
        in.expect("FOR");
        return new CursorStatement.Declare(name, hold, QueryParser.query(in));
    }

    private static CursorStatement fetch(Tokens in, boolean shown) {
        boolean onlyName = in.peek(1).is(Token.Kind.END) || in.peek(1).is(";");
        long count = onlyName || in.accept("NEXT") ? 1 : count(in);
        in.acceptAny("FROM", "IN");
        return new CursorStatement.Fetch(name(in), count, shown);
    }

    private static long count(Tokens in) {
        in.accept("FORWARD");
        if (OTHER_DIRECTIONS.contains(in.peek().keyword()) || in.peek().text().equals("0")) {
            throw in.unsupported(FORWARDS);
        }
        if (in.accept("ALL")) {
            return Long.MAX_VALUE;
        }
        boolean number = in.peek().is(Token.Kind.NUMBER) && in.peek().text().matches("\\d{1,18}");
        return number ? Long.parseLong(in.next().text()) : 1;
    }

    private static Name name(Tokens in) {
        return in.name("a cursor name");
    }
}
