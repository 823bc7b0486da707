package io.kdb.bench.work;

import static io.kdb.bench.work.Queries.midnight;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Engine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import io.kdb.bench.engine.ServedEngine;
import java.util.function.Function;

/** A table that each engine makes from its own {@code trades}, to hold what those lack. */
interface DeskTable {
    String TEN_DAYS = " FROM trades WHERE ts >= " + midnight(Market.DAYS - 10);

    void create(Entrant.Ready entrant, String name) throws Exception;

    /** Ten days of trades with more columns. */
    static DeskTable withColumns(Function<Product, String> columns) {
        return (entrant, name) ->
                copy(entrant, name, "SELECT ts, symbol, price, size, " + columns.apply(entrant.product()) + TEN_DAYS);
    }

    /** Ten days of trades, less some. QuestDB cannot delete rows, so it gets a table that never had them. */
    static DeskTable afterDeleting(String condition) {
        return (entrant, name) -> {
            if (entrant.product() == Product.QUESTDB) {
                copy(entrant, name, "SELECT *" + TEN_DAYS + " AND NOT (" + condition + ")");
            } else {
                copy(entrant, name, "SELECT *" + TEN_DAYS);
                entrant.engine().execute("DELETE FROM " + name + " WHERE " + condition);
            }
        };
    }

    /**
     * The last day's trades, inserted an hour at a time. KDB holds them in its tail until the next checkpoint, which
     * comes a minute after the first of them.
     */
    static DeskTable justArrived() {
        return (entrant, name) -> {
            Engine engine = entrant.engine();
            copy(entrant, name, "SELECT * FROM trades WHERE ts < " + midnight(0));
            for (int hour = 0; hour < 24; hour++) {
                engine.execute("INSERT INTO " + name + " SELECT * FROM trades WHERE ts >= " + midnight(Market.DAYS - 1)
                        + " AND hour(ts) = " + hour);
            }
            if (engine instanceof ServedEngine served) {
                served.awaitTable(name);
            }
        };
    }

    /** Creates a table from a query, and leaves it in the engine's settled form. */
    private static void copy(Entrant.Ready entrant, String name, String query) throws Exception {
        Engine engine = entrant.engine();
        engine.execute("CREATE TABLE " + name
                + switch (entrant.product()) {
                    case KDB -> " TIMESERIES(ts) PARTITION BY DAY AS " + query;
                    case QUESTDB -> " AS (" + query + ") TIMESTAMP(ts) PARTITION BY DAY WAL";
                    case DUCKDB -> " AS " + query;
                });
        if (engine instanceof ServedEngine served) {
            served.awaitTable(name);
        }
        if (entrant.product() != Product.QUESTDB) {
            engine.execute("CHECKPOINT");
        }
    }
}
