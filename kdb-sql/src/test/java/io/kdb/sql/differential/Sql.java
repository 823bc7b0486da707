package io.kdb.sql.differential;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A piece of SQL with one meaning, in both dialects. */
record Sql(String kdb, String duck) {
    static final Sql EMPTY = of("");

    private static final Pattern PLACE = Pattern.compile("#(\\d)");

    static Sql of(String text) {
        return new Sql(text, text);
    }

    static Sql of(String template, Object... parts) {
        return new Sql(template, template).with(parts);
    }

    static Sql duckOnly(String template, Object... parts) {
        return new Sql("", template).with(parts);
    }

    static Sql join(String separator, List<?> parts) {
        return new Sql(
                parts.stream().map(part -> from(part).kdb).collect(Collectors.joining(separator)),
                parts.stream().map(part -> from(part).duck).collect(Collectors.joining(separator)));
    }

    /** A list after its keyword, or nothing if the list is empty. */
    static Sql clause(String keyword, List<?> parts) {
        return parts.isEmpty() ? EMPTY : of(" #1 #2", keyword, join(", ", parts));
    }

    /** Puts the parts in the places #1, #2 and so on. A part is Sql, a Term, or what prints the same in both. */
    Sql with(Object... parts) {
        return new Sql(fill(kdb, parts, Sql::kdb), fill(duck, parts, Sql::duck));
    }

    private static String fill(String template, Object[] parts, Function<Sql, String> dialect) {
        return PLACE.matcher(template)
                .replaceAll(place ->
                        Matcher.quoteReplacement(dialect.apply(from(parts[Integer.parseInt(place.group(1)) - 1]))));
    }

    private static Sql from(Object part) {
        return switch (part) {
            case Sql sql -> sql;
            case Term term -> term.sql();
            default -> of(part.toString());
        };
    }
}
