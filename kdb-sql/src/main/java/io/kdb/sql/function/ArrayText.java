package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of an array, as PostgreSQL has it: <code>{1,NULL,"two words"}</code>. */
public final class ArrayText {
    private final String text;
    private int next;

    private ArrayText(String text) {
        this.text = text;
    }

    /** A vector of the catalog is its numbers with spaces between them. */
    public static String format(ArrayValue array, Function<Object, String> elementText) {
        Stream<String> elements =
                array.elements().stream().map(element -> element == null ? "NULL" : quoted(elementText.apply(element)));
        return array.lower() == 0
                ? elements.collect(Collectors.joining(" "))
                : elements.collect(Collectors.joining(",", "{", "}"));
    }

    public static ArrayValue parse(String text, Function<String, Object> elementValue) {
        List<@Nullable Object> elements = new ArrayList<>();
        ArrayText in = new ArrayText(text);
        in.expect('{');
        if (!in.accept('}')) {
            do {
                String element = in.element();
                elements.add(element == null ? null : elementValue.apply(element));
            } while (in.accept(','));
            in.expect('}');
        }
        if (!text.substring(in.next).isBlank()) {
            throw in.invalid("text follows its end");
        }
        return ArrayValue.of(elements);
    }

    /** The fields of a record: {@code (a,1)}. */
    static String formatRecord(ArrayValue fields, DataType element) {
        Object value = fields.at(1);
        String first = value == null ? "" : ValueText.format(value, element);
        boolean plain = value == null || isPlain(first, "(),\"\\");
        return "(" + (plain ? first : '"' + first.replace("\\", "\\\\").replace("\"", "\"\"") + '"') + ","
                + fields.at(2) + ")";
    }

    static SqlException nested() {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "an array has one dimension, so it cannot hold arrays or records");
    }

    private static String quoted(String element) {
        return isPlain(element, "{},\"\\") && !element.equalsIgnoreCase("NULL")
                ? element
                : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static boolean isPlain(String element, String special) {
        return !element.isEmpty()
                && element.chars().noneMatch(c -> Character.isWhitespace(c) || special.indexOf(c) >= 0);
    }

    private @Nullable String element() {
        if (accept('{')) {
            throw nested();
        }
        boolean quoted = accept('"');
        String ends = quoted ? "\"" : ",{}\"";
        StringBuilder element = new StringBuilder();
        int kept = 0;
        boolean literal = quoted;
        while (next < text.length() && ends.indexOf(text.charAt(next)) < 0) {
            boolean escaped = text.charAt(next) == '\\' && next + 1 < text.length();
            next += escaped ? 1 : 0;
            char c = text.charAt(next++);
            element.append(c);
            literal |= escaped;
            kept = quoted || escaped || !Character.isWhitespace(c) ? element.length() : kept;
        }
        if (quoted) {
            expect('"');
        } else if (kept == 0) {
            throw invalid("an element is missing");
        }
        String value = element.substring(0, kept);
        return !literal && value.equalsIgnoreCase("NULL") ? null : value;
    }

    private boolean accept(char wanted) {
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        boolean found = next < text.length() && text.charAt(next) == wanted;
        next += found ? 1 : 0;
        return found;
    }

    private void expect(char wanted) {
        if (!accept(wanted)) {
            throw invalid("expected " + wanted + " at character " + (next + 1));
        }
    }

    private SqlException invalid(String cause) {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "'" + text + "' is not a valid array: " + cause);
    }
}
