package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Script;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/** The tables of {@code sample-data/}, which the build puts on the class path. */
final class SampleData {
    private static final String SCRIPT = "/sample-data/market.sql";

    private SampleData() {}

    /** Loads them, unless the database has a table or a view already. */
    static void loadInto(Connection connection, PrintWriter notices) throws IOException {
        if (hasRows(connection, "SHOW TABLES") || hasRows(connection, "SHOW VIEWS")) {
            notices.println("Notice: the database is not empty, so --sample loaded nothing");
            return;
        }
        try (Reader text = open()) {
            Script script = connection.script(text);
            for (String statement = script.next(); statement != null; statement = script.next()) {
                connection.execute(statement).close();
            }
        }
    }

    private static boolean hasRows(Connection connection, String sql) {
        try (Reply reply = connection.execute(sql)) {
            return reply.next();
        }
    }

    private static Reader open() throws IOException {
        InputStream bytes = SampleData.class.getResourceAsStream(SCRIPT);
        if (bytes == null) {
            throw new IOException("this build has no sample data: " + SCRIPT + " is not on the class path");
        }
        return new InputStreamReader(bytes, UTF_8);
    }
}
