package io.kdb.cli.connection;

import io.kdb.api.KdbException;
import io.kdb.api.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;

/**
 * One session of a database. What the database refuses is a {@link KdbException}, after which the session goes on. For
 * one thread, except for {@link #cancel}.
 */
public interface Connection extends AutoCloseable {
    /** Splits a text into its statements. */
    Script script(Reader text);

    /** Runs one statement. The caller closes the reply before it runs another. */
    Reply execute(String sql);

    /** The rows of a small query, run outside this session so that its transaction is not touched. */
    List<List<String>> lookUp(String query);

    Imported importFile(Path file, ImportJob job);

    /** Loads a stream, which errors call by that name. */
    Imported importFile(InputStream stream, String name, ImportJob job);

    /** Writes rows as a file. If it fails, what the stream has got is not the whole. */
    void export(ExportJob job, OutputStream out) throws IOException;

    boolean inTransaction();

    /** Makes the running statement fail soon. */
    void cancel();

    /** Rolls back a transaction that is open. */
    @Override
    void close();
}
