package io.kdb.sql.catalog;

import io.kdb.store.column.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of {@code pg_catalog} and {@code information_schema}, as {@code system-tables.txt} lists them. */
final class SystemTables {
    static final List<Relation> ALL = read();

    private SystemTables() {}

    static @Nullable Relation find(Namespace schema, String name) {
        return ALL.stream()
                .filter(table -> table.schema() == schema && table.name().equalsIgnoreCase(name))
                .findAny()
                .orElse(null);
    }

    private static List<Relation> read() {
        try (InputStream in = Objects.requireNonNull(SystemTables.class.getResourceAsStream("system-tables.txt"))) {
            return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n(?=\\S)"))
                    .filter(entry -> !entry.startsWith("#"))
                    .map(entry -> table(List.of(entry.strip().split("[\\s.]+"))))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Relation table(List<String> words) {
        List<Attribute> columns =
                words.stream().skip(4).map(SystemTables::column).toList();
        return new Relation(
                Long.parseLong(words.get(2)),
                Objects.requireNonNull(Namespace.named(words.get(0))),
                words.get(1),
                Relation.Sort.valueOf(words.get(3).toUpperCase(Locale.ROOT)),
                () -> columns,
                null,
                null);
    }

    private static Attribute column(String text) {
        String[] parts = text.split("[:\\[!]", -1);
        PgType declared = PgType.valueOf(parts[1].toUpperCase(Locale.ROOT));
        DataType type = switch (declared) {
            case BOOL -> DataType.BOOLEAN;
            case INT2, INT4 -> DataType.INT;
            case INT8, OID, REGPROC, REGTYPE -> DataType.LONG;
            case FLOAT4 -> DataType.DOUBLE;
            case TIMESTAMPTZ -> DataType.TIMESTAMP;
            case INTERVAL -> DataType.INTERVAL;
            case INT2VECTOR -> DataType.vectorOf(DataType.INT);
            case OIDVECTOR -> DataType.vectorOf(DataType.LONG);
            default -> DataType.STRING;
        };
        return new Attribute(
                parts[0],
                text.contains("[]") ? DataType.arrayOf(type) : type,
                declared,
                text.endsWith("!"),
                null,
                false);
    }
}
