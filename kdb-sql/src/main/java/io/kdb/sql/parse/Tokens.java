package io.kdb.sql.parse;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.Token.Kind;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parser's place in a statement. It looks a few tokens ahead and never goes back. */
final class Tokens {
    /** As many as PostgreSQL's protocol can bind. */
    private static final int MOST_PARAMETERS = 65_535;

    /** About what the syntax of a sign takes, and that of a word or a value besides its characters. */
    private static final int SIGN_BYTES = 32;

    private static final int VALUE_BYTES = 112;

    /** A text is also printed, as the name of a column or in a definition. */
    private static final long COPIES_OF_TEXT = 4;

    /** The allowance takes a lock, so it is not told of each token. */
    private static final int SPENT_AT_ONCE_BYTES = 8 << 10;

    private final Allowance allowance = Allowance.current();
    private final Lexer lexer;
    private final Nesting nesting;
    private final List<Token> ahead = new ArrayList<>();
    private long unspentBytes;
    private int parameterCount;
    private boolean parametersNumbered;

    Tokens(String sql, ParseLimits limits) {
        limits.checkSize(sql);
        this.lexer = new Lexer(sql);
        this.nesting = new Nesting(limits.nesting());
    }

    Nesting nesting() {
        return nesting;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(read());
        }
        return ahead.get(distance);
    }

    Token next() {
        return ahead.isEmpty() ? read() : ahead.removeFirst();
    }

    private Token read() {
        Token token = lexer.read();
        unspentBytes += token.is(Kind.SYMBOL)
                ? SIGN_BYTES
                : VALUE_BYTES + COPIES_OF_TEXT * token.text().length();
        if (unspentBytes >= SPENT_AT_ONCE_BYTES || token.is(Kind.END)) {
            allowance.spend(unspentBytes);
            unspentBytes = 0;
        }
        return token;
    }

    /** Supplies a token that the text may leave out, before one that has been peeked at. */
    void insert(int distance, Token token) {
        ahead.add(distance, token);
    }

    Position position() {
        return peek().at();
    }

    /** Whether these keywords or symbols come next, in this order. */
    boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    /** Takes the whole sequence, or nothing. */
    boolean accept(String... sequence) {
        boolean found = at(sequence);
        for (int i = 0; found && i < sequence.length; i++) {
            next();
        }
        return found;
    }

    /** Takes one of the words if it is next. */
    boolean acceptAny(String... choices) {
        return Arrays.stream(choices).anyMatch(choice -> accept(choice));
    }

    void expect(String... sequence) {
        for (String wanted : sequence) {
            if (!accept(wanted)) {
                throw expected(Character.isLetter(wanted.charAt(0)) ? wanted : "'" + wanted + "'");
            }
        }
    }

    /** Takes the word that is the name of one of the constants. */
    <E extends Enum<E>> E oneOf(E[] choices) {
        for (E choice : choices) {
            if (accept(choice.name())) {
                return choice;
            }
        }
        throw expected("one of " + Arrays.stream(choices).map(Enum::name).collect(Collectors.joining(", ")));
    }

    /** Takes a name; {@code what} is for the error, as in "a table name". */
    Name name(String what) {
        if (peek().is(Kind.WORD) && !peek().isName()) {
            throw error("expected " + what + ", found the reserved word " + peek().describe()
                    + "; as a name it needs double quotes");
        }
        return label(what);
    }

    /** Takes a name where a reserved word could mean nothing else: after AS or a dot. */
    Name label(String what) {
        if (!peek().is(Kind.WORD) && !peek().is(Kind.QUOTED_NAME)) {
            throw expected(what);
        }
        Token token = next();
        return new Name(token.at(), token.text());
    }

    Name columnName() {
        return name("a column name");
    }

    /** {@code (a, b)}. */
    List<Name> columnNames() {
        return bracketed(() -> list(this::columnName));
    }

    List<Name> optionalColumnNames() {
        return at("(") ? columnNames() : List.of();
    }

    Expression.StringLiteral string(String what) {
        if (!peek().is(Kind.STRING)) {
            throw expected(what + " in single quotes");
        }
        Token token = next();
        return new Expression.StringLiteral(token.at(), token.text());
    }

    int integer(String what) {
        if (!peek().is(Kind.NUMBER) || !peek().text().matches("\\d{1,9}")) {
            throw expected(what);
        }
        return Integer.parseInt(next().text());
    }

    Expression.Parameter parameter() {
        String text = peek().text();
        boolean numbered = !text.equals("?");
        if (parameterCount > 0 && numbered != parametersNumbered) {
            throw error("parameters are written either all as ? or all as $1, $2, ...");
        }
        parametersNumbered = numbered;
        int number = !numbered ? parameterCount + 1 : text.length() > 9 ? 0 : Integer.parseInt(text.substring(1));
        if (number < 1 || number > MOST_PARAMETERS) {
            throw error("parameters are numbered from 1 to " + MOST_PARAMETERS);
        }
        parameterCount = Math.max(parameterCount, number);
        return new Expression.Parameter(next().at(), number);
    }

    int parameterCount() {
        return parameterCount;
    }

    /** One or more items with commas between them. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    <T> T bracketed(Supplier<T> inside) {
        expect("(");
        T value = inside.get();
        expect(")");
        return value;
    }

    /** Reads the value of an option whose keyword has been taken; {@code earlier} is the value that it has so far. */
    <T> T once(String option, @Nullable T earlier, Supplier<T> value) {
        if (earlier != null) {
            throw error(option + " is given twice");
        }
        return value.get();
    }

    SqlException expected(String what) {
        return error("expected " + what + ", found " + peek().describe());
    }

    SqlException error(String cause) {
        return new SqlException(SqlState.SYNTAX_ERROR, position(), cause);
    }

    SqlException unsupported(String cause) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, position(), cause);
    }
}
