package io.kdb.sql.print;

import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text being printed. The optional parts print their prefix only when they are present. */
final class SqlText {
    private final StringBuilder text = new StringBuilder();
    private final Function<Expression.ColumnName, Expression.ColumnName> columns;

    SqlText() {
        this(Function.identity());
    }

    /** @param columns what to print for each column that an expression names */
    SqlText(Function<Expression.ColumnName, Expression.ColumnName> columns) {
        this.columns = columns;
    }

    /** Words that are keywords in just one place. */
    static Pattern keywords(String... words) {
        return Pattern.compile("(?iu)(" + String.join("|", words) + ")\\b");
    }

    Expression.ColumnName printed(Expression.ColumnName column) {
        return columns.apply(column);
    }

    SqlText add(String sql) {
        text.append(sql);
        return this;
    }

    SqlText addIf(boolean present, String sql) {
        return present ? add(sql) : this;
    }

    SqlText name(Name name) {
        return add(Printer.name(name.text()));
    }

    SqlText name(String prefix, @Nullable Name name) {
        return name == null ? this : add(prefix).name(name);
    }

    /** Prints a name, in quotes also if it is a keyword in this place. */
    SqlText nameUnlike(Pattern keywords, String name) {
        return add(keywords.matcher(name).matches() ? '"' + name + '"' : Printer.name(name));
    }

    /** {@code prefix(a, b)}. */
    SqlText names(String prefix, List<Name> names) {
        return list(prefix + "(", names, this::name).addIf(!names.isEmpty(), ")");
    }

    /** {@code prefix(a)}. */
    SqlText bracketedName(String prefix, @Nullable Name name) {
        return name == null ? this : names(prefix, List.of(name));
    }

    SqlText string(String prefix, @Nullable String value) {
        return value == null ? this : add(prefix).add(Printer.string(value));
    }

    /** A span in its short form, {@code 5m}. */
    SqlText span(String prefix, @Nullable Span span) {
        return span == null ? this : add(prefix + span.count() + span.unit().letter());
    }

    SqlText word(String prefix, @Nullable Enum<?> word) {
        return word == null ? this : add(prefix).add(word.name().replace('_', ' '));
    }

    SqlText expression(Expression expression) {
        ExpressionPrinter.expression(this, expression);
        return this;
    }

    SqlText expression(String prefix, @Nullable Expression expression) {
        return expression == null ? this : add(prefix).expression(expression);
    }

    /** Prints an expression, in brackets if it starts with a word that is a keyword in this place. */
    SqlText unlike(Pattern keywords, Runnable expression) {
        int start = text.length();
        expression.run();
        if (keywords.matcher(text).region(start, text.length()).lookingAt()) {
            text.insert(start, '(').append(')');
        }
        return this;
    }

    SqlText expressions(String prefix, List<? extends Expression> expressions) {
        return list(prefix, expressions, this::expression);
    }

    SqlText query(Query query) {
        QueryPrinter.query(this, query);
        return this;
    }

    SqlText subquery(Query query) {
        return add("(").query(query).add(")");
    }

    <T> SqlText list(String prefix, List<T> items, Consumer<T> print) {
        String before = prefix;
        for (T item : items) {
            add(before);
            print.accept(item);
            before = ", ";
        }
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
