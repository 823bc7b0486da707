package io.kdb.server.query;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.session.Reply;
import java.io.IOException;

/** The body of a reply in one format. */
interface Answer {
    /** Writes rows as they are computed. If they fail, so does this. */
    void rows(Reply.Rows rows) throws IOException;

    /** Ends rows that have failed after some of them were sent, so that nobody takes them for the whole result. */
    void breakOff(SqlException error) throws IOException;
}
