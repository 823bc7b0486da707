package io.kdb.sql.print;

import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TypeName;
import io.kdb.sql.syntax.Words;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes syntax as canonical text. Parsing that text and printing it again gives the same text. */
public final class Printer {
    private Printer() {}

    public static String print(Statement statement) {
        SqlText out = new SqlText();
        StatementPrinter.statement(out, statement);
        return out.toString();
    }

    public static String print(Expression expression) {
        return new SqlText().expression(expression).toString();
    }

    /** An expression over one table, with other names for its columns and without qualifiers. */
    public static String print(Expression expression, UnaryOperator<String> rename) {
        return new SqlText(column -> new Expression.ColumnName(column.at(), null, rename.apply(column.name())))
                .expression(expression)
                .toString();
    }

    public static String print(TypeName type) {
        String element = type.name().replace("[]", "");
        return type.arguments().isEmpty()
                ? type.name()
                : type.arguments().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(
                                ", ", element + "(", ")" + type.name().substring(element.length())));
    }

    /** The name, in double quotes if it needs them. */
    public static String name(String name) {
        return Words.isPlainName(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The text as a string literal. */
    public static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
