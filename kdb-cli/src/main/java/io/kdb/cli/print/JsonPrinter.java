package io.kdb.cli.print;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.Reply;
import io.kdb.sql.output.JsonObject;
import java.io.IOException;
import java.io.OutputStream;

/** One JSON object on one line for each statement, errors included. */
final class JsonPrinter implements ReplyPrinter {
    private final OutputStream out;

    /** Whether a result has failed midway, so that its own line holds the error. */
    private boolean interrupted;

    JsonPrinter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void result(Reply reply) throws IOException {
        interrupted = true;
        reply.writeJson(out);
        interrupted = false;
    }

    @Override
    public void error(KdbException error, String statement) throws IOException {
        if (!interrupted) {
            JsonObject json = new JsonObject(out).put("error", String.valueOf(error.getMessage()));
            (error.hint().isEmpty() ? json : json.put("hint", error.hint())).end();
        }
        interrupted = false;
    }
}
