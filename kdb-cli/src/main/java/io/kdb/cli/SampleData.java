package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Script;
import io.kdb.api.Session;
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
    static void loadInto(Database database, PrintWriter notices) throws IOException {
        try (Session session = database.session()) {
            if (hasRows(session, "SHOW TABLES") || hasRows(session, "SHOW VIEWS")) {
                notices.println("Notice: the database is not empty, so --sample loaded nothing");
                return;
            }
            try (Reader text = open()) {
                Script script = session.script(text);
                for (String statement = script.next(); statement != null; statement = script.next()) {
                    session.execute(statement).close();
                }
            }
        }
    }

    private static boolean hasRows(Session session, String sql) {
        try (Result result = session.execute(sql)) {
            return result.next();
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
