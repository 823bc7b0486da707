package io.kdb.sql.catalog;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three schemas. Everything that a user makes is in {@link #PUBLIC}. */
enum Namespace {
    PG_CATALOG(11),
    PUBLIC(2200),
    INFORMATION_SCHEMA(13_207);

    private final int oid;

    Namespace(int oid) {
        this.oid = oid;
    }

    static @Nullable Namespace named(String name) {
        return Stream.of(values())
                .filter(schema -> schema.sqlName().equalsIgnoreCase(name))
                .findAny()
                .orElse(null);
    }

    int oid() {
        return oid;
    }

    String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
