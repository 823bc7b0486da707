package io.kdb.cli.print;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.Reply;
import java.io.IOException;

/** A format whose output holds only results, so that notices and errors go to the error stream. */
abstract sealed class TextPrinter implements ReplyPrinter permits TablePrinter, CsvPrinter {
    private static final int EXCERPT_REACH = 60;
    private static final int EXCERPT_MARKS = "  ......".length();

    final Streams streams;

    /** How many letters are shown on each side of an error's place. */
    private final int reach;

    TextPrinter(Streams streams, int lineWidth) {
        reach = Math.clamp((lineWidth - EXCERPT_MARKS) / 2, 1, EXCERPT_REACH);
        this.streams = streams;
    }

    abstract void rows(Reply reply) throws IOException;

    abstract void message(String message) throws IOException;

    @Override
    public final void result(Reply reply) throws IOException {
        if (reply.hasRows()) {
            rows(reply);
        } else {
            message(reply.message());
        }
        streams.out().flush();
        reply.notices().forEach(notice -> streams.err().println("Notice: " + TerminalText.printable(notice)));
    }

    @Override
    public final void error(KdbException error, String statement) throws IOException {
        streams.out().flush();
        streams.err().println("Error: " + TerminalText.printable(String.valueOf(error.getMessage())));
        if (error.line() > 0) {
            statement.lines().skip(error.line() - 1L).findFirst().ifPresent(line -> point(line, error.column()));
        }
        if (!error.hint().isEmpty()) {
            streams.err().println("Hint: " + TerminalText.printable(error.hint()));
        }
    }

    /** Shows the line of an error, or the part of a long line around it, with a mark under its column. */
    private void point(String line, int column) {
        int[] letters = line.replace('\t', ' ').codePoints().toArray();
        int at = Math.min(column - 1, letters.length);
        int from = Math.max(0, Math.min(at - reach, letters.length - 2 * reach));
        int to = Math.min(letters.length, from + 2 * reach);
        String before = (from > 0 ? "  ..." : "  ") + TerminalText.printable(new String(letters, from, at - from));
        streams.err()
                .println(before
                        + TerminalText.printable(new String(letters, at, to - at))
                        + (to < letters.length ? "..." : ""));
        streams.err().println(" ".repeat(TerminalText.width(before)) + "^");
    }
}
