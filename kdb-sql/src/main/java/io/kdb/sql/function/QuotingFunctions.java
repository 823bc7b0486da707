package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.ARRAY;
import static io.kdb.store.column.DataType.Kind.STRING;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.syntax.Words;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions that write values into SQL or JSON, and read names out of SQL. */
public final class QuotingFunctions {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Pattern NAME_PART =
            Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")++)\"|([\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+))\\s*+");
    private static final Pattern SPECIFIER = Pattern.compile("%(?:(\\d{1,9})\\$)?(-?)(\\d{0,9})(.?)", Pattern.DOTALL);

    static final List<SqlFunction> ALL = List.of(
            function(
                    "quote_ident",
                    "A text as a name in SQL: in double quotes, unless it is a plain word in lower case.",
                    takes(STRING).rows(STRING, row -> name(row.text(0)))),
            function(
                    "quote_literal",
                    "A value as a string literal of SQL.",
                    takes(ANY)
                            .binds(
                                    STRING,
                                    site -> TextFunctions.asText(site)
                                            .rows(DataType.STRING, row -> literal(row.text(0))))),
            function(
                    "quote_nullable",
                    "A value as a string literal of SQL, or the word NULL.",
                    takes(ANY)
                            .binds(
                                    STRING,
                                    site -> TextFunctions.asText(site)
                                            .rowsWithNulls(DataType.STRING, row -> literal((String) row.value(0))))),
            function(
                    "format",
                    "A template with the later arguments in place of %s (as text), %I (as a name) and %L (as a literal). %2$-9s is the second, filled to 9 characters on the right.",
                    takes(ANY)
                            .orMore()
                            .binds(
                                    STRING,
                                    site -> TextFunctions.asText(site)
                                            .rowsWithNulls(DataType.STRING, QuotingFunctions::format))),
            function(
                    "parse_ident",
                    "The parts of a qualified name, in lower case unless they are quoted.",
                    takes(STRING)
                            .binds(
                                    ARRAY,
                                    site -> site.rows(
                                            DataType.arrayOf(DataType.STRING),
                                            row -> ArrayValue.of(nameParts(row.text(0)))))),
            function(
                    "json_build_object",
                    "The text of a JSON object, from keys and values in turn. It is a STRING, so objects do not nest.",
                    takes().rows(STRING, _ -> "{}"),
                    takes(ANY, ANY).orMore().binds(STRING, QuotingFunctions::jsonObject)));

    private QuotingFunctions() {}

    private static String name(String text) {
        Texts.checkLength(text.length());
        return PLAIN_NAME.matcher(text).matches() && Words.isPlainName(text)
                ? text
                : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String literal(@Nullable String text) {
        if (text == null) {
            return "NULL";
        }
        Texts.checkLength(text.length());
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    private static @Nullable String format(Row row) {
        if (!(row.value(0) instanceof String template)) {
            return null;
        }
        StringBuilder out = new StringBuilder();
        Matcher specifier = SPECIFIER.matcher(template);
        int argument = 0;
        while (specifier.find()) {
            String text = "%";
            if (!specifier.group().equals("%%")) {
                argument = specifier.group(1) == null ? argument + 1 : Integer.parseInt(specifier.group(1));
                text = written(specifier.group(4), row, argument);
                int width = Math.max(Texts.length(text), Integer.parseInt("0" + specifier.group(3)));
                text = Texts.pad(text, width, " ", specifier.group(2).isEmpty());
            }
            specifier.appendReplacement(out, Matcher.quoteReplacement(text));
            Texts.checkLength(out.length());
        }
        return specifier.appendTail(out).toString();
    }

    private static String written(String kind, Row row, int argument) {
        if (!Set.of("s", "I", "L").contains(kind)) {
            throw Failures.invalidArgument("format() has no specifier %" + kind + "; it has %s, %I, %L and %%");
        }
        if (argument < 1 || argument >= row.count()) {
            throw Failures.invalidArgument(
                    "the template of format() needs value " + argument + ", but " + (row.count() - 1) + " are given");
        }
        String value = (String) row.value(argument);
        if (kind.equals("L")) {
            return literal(value);
        }
        if (kind.equals("s")) {
            return value == null ? "" : value;
        }
        if (value == null) {
            throw Failures.invalidArgument("NULL cannot be written as a name");
        }
        return name(value);
    }

    /** The parts of a qualified name, in lower case unless they are quoted. */
    public static List<String> nameParts(String text) {
        List<String> parts = new ArrayList<>();
        Matcher part = NAME_PART.matcher(text);
        for (int start = 0; part.region(start, text.length()).lookingAt(); start = part.end() + 1) {
            parts.add(
                    part.group(1) == null
                            ? part.group(2).toLowerCase(Locale.ROOT)
                            : part.group(1).replace("\"\"", "\""));
            if (part.end() == text.length()) {
                return parts;
            }
            if (text.charAt(part.end()) != '.') {
                break;
            }
        }
        throw Failures.invalidArgument("'" + text + "' is not a valid name");
    }

    private static Expr jsonObject(CallSite site) {
        List<DataType> types = Exprs.types(site.arguments());
        if (types.size() % 2 != 0) {
            throw Failures.invalidArgument("json_build_object() needs a value for each key");
        }
        return site.rowsWithNulls(DataType.STRING, row -> {
            List<String> members = new ArrayList<>();
            for (int i = 0; i < types.size(); i += 2) {
                if (row.value(i) == null) {
                    throw Failures.invalidArgument("a key of json_build_object() cannot be NULL");
                }
                String key = json(ValueText.format(row.value(i), types.get(i)), DataType.STRING);

                members.add(key + " : " + json(row.value(i + 1), types.get(i + 1)));
            }
            return "{" + Texts.join(", ", members) + "}";
        });
    }

    private static String json(@Nullable Object value, DataType type) {
        if (value == null) {
            return "null";
        }
        if (type.isArray()) {
            return ((ArrayValue) value)
                    .elements().stream()
                            .map(element -> json(element, type.element()))
                            .collect(Collectors.joining(",", "[", "]"));
        }
        String text = ValueText.format(value, type);
        boolean bare = value instanceof Double number
                ? Double.isFinite(number)
                : type.isNumber() || type.equals(DataType.BOOLEAN);
        return bare
                ? text
                : '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
