package io.kdb.server.query;

import io.kdb.sql.file.CsvOptions;
import io.kdb.sql.session.FileImport;
import io.kdb.sql.time.Zones;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The options of {@code /imp}: each flag of {@code kdb import}, with {@code _} for {@code -}. */
final class ImportParameters {
    private ImportParameters() {}

    static CsvOptions read(Parameters parameters, ZoneId sessionZone) {
        String table = parameters.text("name");
        if (table == null) {
            throw Parameters.invalid("say which table to load into: /imp?name=TABLE");
        }
        return new CsvOptions(
                table,
                parameters.all("columns").stream()
                        .flatMap(names -> List.of(names.split(",")).stream())
                        .toList(),
                pairs(parameters, "set", value -> value),
                pairs(parameters, "type", FileImport::columnType),
                delimiter(parameters.text("delimiter")),
                parameters.flag("header"),
                parameters.text("time_column"),
                parameters.text("timezone") instanceof String zone ? Zones.parse(zone) : sessionZone);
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
