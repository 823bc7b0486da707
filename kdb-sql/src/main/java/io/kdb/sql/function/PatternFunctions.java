package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.expr.Expr;
import java.util.List;
import java.util.Locale;

/** LIKE and regular expressions. The latter have RE2's syntax: no back-references and no looking around. */
final class PatternFunctions {
    static final List<SqlFunction> ALL = List.of(
            like("like", "Whether a text fits a pattern, where % is any text and _ is any character.", false),
            like("ilike", "LIKE in any case.", true),
            likeSign("~~", "like", true),
            likeSign("~~*", "ilike", true),
            likeSign("!~~", "like", false),
            likeSign("!~~*", "ilike", false),
            function(
                    "similar_to_escape",
                    "The regular expression for a pattern of SIMILAR TO, with its escape character.",
                    takes(STRING).optional("\\").rows(STRING, row -> SimilarPattern.toRegex(row.text(0), row.text(1)))),
            search("~", "Whether a regular expression occurs in a text.", "", true),
            search("~*", "Whether a regular expression occurs in a text, in any case.", "i", true),
            search("!~", "Whether a regular expression does not occur in a text.", "", false),
            search("!~*", "Whether a regular expression does not occur in a text, in any case.", "i", false),
            function(
                    "regexp_like",
                    "Whether a regular expression occurs in a text. Flags: i for any case, n for line by line.",
                    takes(STRING, STRING)
                            .optional("")
                            .rows(BOOLEAN, row -> Regex.of(row, 1, row.text(2)).occursIn(row.text(0)))),
            function(
                    "regexp_count",
                    "How often a regular expression occurs in a text.",
                    takes(STRING, STRING).rows(LONG, row -> Regex.of(row, 1, "").count(row.text(0)))),
            function(
                    "regexp_substr",
                    "The first match of a regular expression; NULL if there is none.",
                    takes(STRING, STRING)
                            .rows(STRING, row -> Regex.of(row, 1, "").match(row.text(0)))),
            function(
                    "regexp_replace",
                    "A text with the first match replaced, or all with the flag g. \\1 stands for the first group.",
                    takes(STRING, STRING, STRING)
                            .optional("")
                            .rows(STRING, row -> Regex.of(row, 1, row.text(3)).replace(row.text(0), row.text(2)))));

    private PatternFunctions() {}

    private static SqlFunction like(String name, String help, boolean anyCase) {
        return function(
                name, help, takes(STRING, STRING).optional("\\").kernel(BOOLEAN, () -> new LikeKernel(anyCase)));
    }

    private static SqlFunction likeSign(String sign, String name, boolean wanted) {
        return function(
                sign,
                (wanted ? "" : "NOT ") + name.toUpperCase(Locale.ROOT) + " as a sign.",
                takes(STRING, STRING).binds(BOOLEAN, site -> {
                    Expr fits = site.call(name, site.argument(0), site.argument(1));
                    return wanted ? fits : site.call("not", fits);
                }));
    }

    private static SqlFunction search(String sign, String help, String flags, boolean wanted) {
        return function(
                sign,
                help,
                takes(STRING, STRING)
                        .rows(BOOLEAN, row -> Regex.of(row, 1, flags).occursIn(row.text(0)) == wanted));
    }
}
