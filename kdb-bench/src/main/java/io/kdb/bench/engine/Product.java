package io.kdb.bench.engine;

import java.util.Locale;

/** The databases that are compared. */
public enum Product {
    KDB("KDB"),
    QUESTDB("QuestDB"),
    DUCKDB("DuckDB");

    private final String title;

    Product(String title) {
        this.title = title;
    }

    /** The name in file names and JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }
}
