package io.kdb.cli.print;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.Reply;
import java.io.IOException;

/** Prints each statement's reply in one format. A statement that fails midway gets both calls. */
public interface ReplyPrinter {
    /** Hears of a statement before it runs, and returns false to end the script there. */
    default boolean begin(String statement) {
        return true;
    }

    /** Prints a message, or rows as they come. */
    void result(Reply reply) throws IOException;

    /** Prints why a statement failed. Its text is empty if it could not be read. */
    void error(KdbException error, String statement) throws IOException;
}
