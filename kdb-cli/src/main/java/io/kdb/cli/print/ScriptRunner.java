package io.kdb.cli.print;

import io.kdb.api.KdbException;
import io.kdb.api.Script;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.Reply;
import java.io.IOException;
import java.io.Reader;

/** Runs the statements of a text, and prints each reply before it reads the next statement. */
public final class ScriptRunner {
    private final Connection connection;
    private final ReplyPrinter printer;

    public ScriptRunner(Connection connection, ReplyPrinter printer) {
        this.connection = connection;
        this.printer = printer;
    }

    /** Returns whether every statement succeeded. */
    public boolean run(Reader text, boolean keepGoing) throws IOException {
        Script script = connection.script(text);
        boolean succeeded = true;
        while (succeeded || keepGoing) {
            String statement = "";
            try {
                String next = script.next();
                if (next == null || !printer.begin(next)) {
                    break;
                }
                statement = next;
                try (Reply reply = connection.execute(statement)) {
                    printer.result(reply);
                }
            } catch (KdbException error) {
                printer.error(error, statement);
                succeeded = false;
            }
        }
        return succeeded;
    }
}
