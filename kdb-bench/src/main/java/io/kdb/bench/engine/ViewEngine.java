package io.kdb.bench.engine;

import io.kdb.bench.data.Trades;

/** An engine with materialized views that follow their table. */
public interface ViewEngine extends Engine {
    /** Names a table that starts with the rows of {@code trades} and may be written to. */
    String liveTable() throws Exception;

    /** Creates a materialized view and waits until it holds all its rows. */
    void buildView(String name, String query) throws Exception;

    /** Sends trades the quickest way, and returns when they are acknowledged, which may be before they are visible. */
    void send(String table, Trades trades) throws Exception;
}
