package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions on text. */
final class TextFunctions {
    static final List<SqlFunction> ALL = List.of(
            function(
                    "||",
                    "Two values joined as text; NULL if either is. An array is joined with an array or an element.",
                    takes(ANY, ANY).binds(STRING, TextFunctions::joinTwo)),
            function(
                    "concat",
                    "The arguments that are not NULL, joined as text.",
                    takes(ANY)
                            .orMore()
                            .binds(
                                    STRING,
                                    site -> asText(site).rowsWithNulls(DataType.STRING, row -> join("", row, 0)))),
            function(
                    "concat_ws",
                    "The later arguments that are not NULL, joined with the first between them.",
                    takes(STRING, ANY)
                            .orMore()
                            .binds(
                                    STRING,
                                    site -> asText(site).rowsWithNulls(DataType.STRING, TextFunctions::joinWithFirst))),
            ofText("length, char_length, character_length", "The number of characters.", LONG, Texts::length),
            ofText(
                    "octet_length",
                    "The number of bytes in UTF-8.",
                    LONG,
                    text -> text.getBytes(StandardCharsets.UTF_8).length),
            ofText("lower", "In lower case.", STRING, text -> text.toLowerCase(Locale.ROOT)),
            ofText("upper", "In upper case.", STRING, text -> text.toUpperCase(Locale.ROOT)),
            ofText("initcap", "With a capital at the start of each word only.", STRING, Texts::capitalizeWords),
            ofText(
                    "reverse",
                    "The characters in the opposite order.",
                    STRING,
                    text -> new StringBuilder(text).reverse().toString()),
            ofText(
                    "ascii",
                    "The code of the first character, or 0.",
                    LONG,
                    text -> text.isEmpty() ? 0 : text.codePointAt(0)),
            ofText("md5", "The MD5 hash, in hexadecimal.", STRING, text -> Texts.digest("MD5", text)),
            ofText("sha256", "The SHA-256 hash, in hexadecimal.", STRING, text -> Texts.digest("SHA-256", text)),
            function(
                    "chr",
                    "The character with a code.",
                    takes(LONG).rows(STRING, row -> Texts.character(row.integer(0)))),
            function(
                    "to_hex",
                    "An integer in hexadecimal.",
                    takes(LONG).rows(STRING, row -> Long.toHexString(row.integer(0)))),
            function(
                    "substring, substr",
                    "So many characters from a position, which starts at 1; or what a regular expression finds.",
                    takes(STRING, LONG).rows(STRING, row -> Texts.between(row.text(0), row.integer(1), Long.MAX_VALUE)),
                    takes(STRING, LONG, LONG)
                            .rows(STRING, row -> Texts.substring(row.text(0), row.integer(1), row.integer(2))),
                    takes(STRING, STRING)
                            .rows(STRING, row -> Regex.of(row, 1, "").extract(row.text(0)))),
            function(
                    "left",
                    "The first n characters, or all but the last -n.",
                    takes(STRING, LONG).rows(STRING, row -> Texts.left(row.text(0), row.integer(1)))),
            function(
                    "right",
                    "The last n characters, or all but the first -n.",
                    takes(STRING, LONG).rows(STRING, row -> Texts.right(row.text(0), row.integer(1)))),
            function(
                    "overlay",
                    "A text with another in place of its characters from a position.",
                    takes(STRING, STRING, LONG).rows(STRING, row -> overlay(row, Texts.length(row.text(1)))),
                    takes(STRING, STRING, LONG, LONG).rows(STRING, row -> overlay(row, row.integer(3)))),
            ofTwo("strpos, instr", "Where the second text first occurs in the first, or 0.", LONG, Texts::position),
            ofTwo("starts_with", "Whether the first text starts with the second.", BOOLEAN, String::startsWith),
            ofTwo("ends_with", "Whether the first text ends with the second.", BOOLEAN, String::endsWith),
            ofTwo(
                    "contains",
                    "Whether the second text occurs in the first.",
                    BOOLEAN,
                    (text, part) -> TextSearch.indexOf(text, part, 0) >= 0),
            trimming("btrim, trim", "at either end", (text, set) -> Texts.trimEnd(Texts.trimStart(text, set), set)),
            trimming("ltrim", "at the start", Texts::trimStart),
            trimming("rtrim", "at the end", Texts::trimEnd),
            padding("lpad", "Cut to a length, or filled to it at the start.", true),
            padding("rpad", "Cut to a length, or filled to it at the end.", false),
            function(
                    "repeat",
                    "A text n times over.",
                    takes(STRING, LONG).rows(STRING, row -> Texts.repeat(row.text(0), row.integer(1)))),
            function(
                    "replace",
                    "A text with each occurrence of the second argument replaced by the third.",
                    takes(STRING, STRING, STRING)
                            .rows(STRING, row -> Texts.replace(row.text(0), row.text(1), row.text(2)))),
            function(
                    "translate",
                    "A text with each character of the second argument replaced by its match in the third, or dropped.",
                    takes(STRING, STRING, STRING)
                            .rows(STRING, row -> Texts.translate(row.text(0), row.text(1), row.text(2)))),
            function(
                    "split_part",
                    "The nth field of a text that is split at a separator; a negative n counts from the end.",
                    takes(STRING, STRING, LONG)
                            .rows(STRING, row -> Texts.splitPart(row.text(0), row.text(1), row.integer(2)))),
            function(
                    "typeof, pg_typeof",
                    "The name of a value's type.",
                    takes(ANY)
                            .binds(
                                    STRING,
                                    site -> new Literal(site.argument(0).type().toString(), DataType.STRING))));

    private TextFunctions() {}

    private static SqlFunction ofText(String names, String help, Kind result, Function<String, Object> body) {
        return function(names, help, takes(STRING).rows(result, row -> body.apply(row.text(0))));
    }

    private static SqlFunction ofTwo(String names, String help, Kind result, BiFunction<String, String, Object> body) {
        return function(names, help, takes(STRING, STRING).rows(result, row -> body.apply(row.text(0), row.text(1))));
    }

    private static SqlFunction trimming(String names, String where, BinaryOperator<String> trim) {
        return function(
                names,
                "Without spaces, or any of the given characters, " + where + ".",
                takes(STRING).optional(" ").rows(STRING, row -> trim.apply(row.text(0), row.text(1))));
    }

    private static SqlFunction padding(String name, String help, boolean atStart) {
        return function(
                name,
                help,
                takes(STRING, LONG)
                        .optional(" ")
                        .rows(STRING, row -> Texts.pad(row.text(0), row.integer(1), row.text(2), atStart)));
    }

    private static Expr joinTwo(CallSite site) {
        return site.arguments().stream().anyMatch(argument -> argument.type().isArray())
                ? ArrayFunctions.joinOrExtend(site)
                : asText(site).rows(DataType.STRING, row -> join("", row, 0));
    }

    static CallSite asText(CallSite site) {
        return site.with(site.arguments().stream()
                .map(argument -> Coercions.toKind(argument, STRING, site.context()))
                .toArray(Expr[]::new));
    }

    private static String join(String separator, Row row, int first) {
        List<String> parts = new ArrayList<>(row.count());
        for (int i = first; i < row.count(); i++) {
            if (row.value(i) instanceof String part) {
                parts.add(part);
            }
        }
        return Texts.join(separator, parts);
    }

    private static @Nullable String joinWithFirst(Row row) {
        return row.value(0) instanceof String separator ? join(separator, row, 1) : null;
    }

    private static String overlay(Row row, long count) {
        return Texts.overlay(row.text(0), row.text(1), row.integer(2), count);
    }
}
