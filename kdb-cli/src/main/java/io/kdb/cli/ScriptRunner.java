package io.kdb.cli;

import io.kdb.api.KdbException;
import io.kdb.api.Result;
import io.kdb.api.Script;
import io.kdb.api.Session;
import java.io.IOException;
import java.io.Reader;

/** Runs the statements of a text, and prints each reply before it reads the next statement. */
final class ScriptRunner {
    private final Session session;
    private final ReplyPrinter printer;

    ScriptRunner(Session session, Format format, Streams streams) {
        this.session = session;
        printer = format.printer(streams);
    }

    /** Returns whether every statement succeeded. */
    boolean run(Reader text, boolean keepGoing) throws IOException {
        Script script = session.script(text);
        boolean succeeded = true;
        while (succeeded || keepGoing) {
            String statement = "";
            try {
                String next = script.next();
                if (next == null) {
                    break;
                }
                statement = next;
                try (Result result = session.execute(statement)) {
                    printer.result(result);
                }
            } catch (KdbException error) {
                printer.error(error, statement);
                succeeded = false;
            }
        }
        return succeeded;
    }
}
