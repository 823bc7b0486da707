package io.kdb.cli.print;

import io.kdb.cli.connection.Reply;
import java.io.IOException;

/** CSV with a header. NULL is an empty field and the empty text is {@code ""}. Messages stay out of the output. */
final class CsvPrinter extends TextPrinter {
    CsvPrinter(Streams streams) {
        super(streams, TableShape.UNBOUNDED.width());
    }

    @Override
    void message(String message) {
        streams.err().println(message);
    }

    @Override
    void rows(Reply reply) throws IOException {
        reply.writeCsv(streams.bytes());
    }
}
