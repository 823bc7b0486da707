package io.kdb.server.query;

import io.kdb.server.http.Parameters;
import io.kdb.sql.file.LoadOptions;
import io.kdb.sql.file.cell.Conventions;
import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.file.source.Text;
import io.kdb.sql.session.FileImport;
import io.kdb.sql.time.Zones;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The options of {@code /imp}: each flag of {@code kdb import}, with {@code _} for {@code -}. */
final class ImportParameters {
    private ImportParameters() {}

    static LoadOptions read(Parameters parameters, ZoneId sessionZone) {
        String table = parameters.text("name");
        if (table == null) {
            throw Parameters.invalid("say which table to load into: /imp?name=TABLE");
        }
        return new LoadOptions(
                table,
                parameters.all("columns").stream()
                        .flatMap(names -> List.of(names.split(",")).stream())
                        .toList(),
                pairs(parameters, "set", value -> value),
                pairs(parameters, "type", FileImport::columnType),
                parameters.text("time_column"),
                new LoadOptions.Form(
                        parameters.text("encoding") instanceof String name ? Text.encoding(name) : null,
                        delimiter(parameters.text("delimiter")),
                        parameters.flag("header"),
                        count(parameters, "skip_lines")),
                new Conventions(
                        parameters.text("timezone") instanceof String zone ? Zones.parse(zone) : sessionZone,
                        parameters.text("time_format") instanceof String format ? TimeForm.named(format) : null,
                        either(parameters, "day_first", "month_first"),
                        either(parameters, "decimal_comma", "decimal_point")),
                skipsBadRows(parameters.text("on_error")),
                parameters.isOn("replace"));
    }

    /** True for the one of two flags, false for the other, and null for neither. */
    private static @Nullable Boolean either(Parameters parameters, String one, String other) {
        boolean first = parameters.isOn(one);
        boolean second = parameters.isOn(other);
        if (first && second) {
            throw Parameters.invalid("give either " + one + " or " + other + ", not both");
        }
        return first == second ? null : first;
    }

    private static boolean skipsBadRows(@Nullable String onError) {
        return switch (onError == null ? "stop" : onError.toLowerCase(Locale.ROOT)) {
            case "stop" -> false;
            case "skip" -> true;
            default -> throw Parameters.invalid("on_error is stop or skip, not '" + onError + "'");
        };
    }

    private static @Nullable Integer count(Parameters parameters, String name) {
        String text = parameters.text(name);
        if (text != null && !text.matches("\\d{1,9}")) {
            throw Parameters.invalid(name + " is a whole number, not '" + text + "'");
        }
        return text == null ? null : Integer.valueOf(text);
    }

    private static <T> Map<String, T> pairs(Parameters parameters, String name, Function<String, T> value) {
        Map<String, T> pairs = new LinkedHashMap<>();
        for (String pair : parameters.all(name)) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2) {
                throw Parameters.invalid(name + " takes COLUMN=VALUE, not '" + pair + "'");
            }
            pairs.put(sides[0], value.apply(sides[1]));
        }
        return pairs;
    }

    private static @Nullable Character delimiter(@Nullable String text) {
        if (text == null) {
            return null;
        }
        if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw Parameters.invalid("delimiter is one character, or tab; not '" + text + "'");
        }
        return text.charAt(0);
    }
}
