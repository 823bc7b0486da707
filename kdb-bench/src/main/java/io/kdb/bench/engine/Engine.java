package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.TradeFile;
import java.io.Closeable;

/** A running database. Every method returns only when a query would see its whole effect. */
public interface Engine extends Closeable {
    /** Creates and fills {@code trades}, {@code quotes} and {@code sectors}. Returns the bytes on disk of the first. */
    long load(Market market) throws Exception;

    void execute(String sql) throws Exception;

    /** Runs a query and reads all of its rows. */
    Answer query(String sql) throws Exception;

    /** Runs a query and reads none of its rows. Returns false if it had to be cancelled at the limit. */
    boolean answersWithin(String sql, int seconds) throws Exception;

    /** Loads the file into a new table with the columns of {@code trades}. */
    void importCsv(TradeFile file, String table) throws Exception;
}
