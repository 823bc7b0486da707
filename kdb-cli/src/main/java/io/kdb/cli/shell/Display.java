package io.kdb.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.KdbException;
import io.kdb.cli.chart.Style;
import io.kdb.cli.connection.Reply;
import io.kdb.cli.print.Format;
import io.kdb.cli.print.ReplyPrinter;
import io.kdb.cli.print.Streams;
import io.kdb.cli.print.TableShape;
import io.kdb.cli.print.TableShape.Expansion;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints replies to fit the screen, a page at a time, each with the time that it took. */
final class Display implements ReplyPrinter {
    /** The lines of a watched screen that are not for its rows. */
    private static final int FRAME_LINES = 4;

    Expansion expansion = Expansion.AUTO;
    boolean timed = true;
    boolean paged = true;

    /** Where {@code \watch} collects the next screen, or null. */
    @Nullable
    OutputStream frame;

    private final Screen screen;
    private final Format format;
    private final Interrupt interrupt;
    private ReplyPrinter printer;
    private long startNanos;
    private String statement = "";

    Display(Screen screen, Format format, Interrupt interrupt) {
        this.screen = screen;
        this.format = format;
        this.interrupt = interrupt;
        printer = newPrinter();
    }

    /** The statement that was begun last. */
    String statement() {
        return statement;
    }

    @Override
    public boolean begin(String sql) {
        statement = sql;
        printer = newPrinter();
        startNanos = System.nanoTime();
        return !interrupt.isRaised();
    }

    @Override
    public void result(Reply reply) throws IOException {
        if (print(reply) && timed) {
            String time = describe(Duration.ofNanos(System.nanoTime() - startNanos));
            write(target(), screen.styled(Style.FAINT, "Time: " + time));
        }
    }

    /** Prints the reply to a query of the shell's own. */
    void show(Reply reply) throws IOException {
        printer = newPrinter();
        print(reply);
    }

    /** Returns whether all of it was wanted. */
    private boolean print(Reply reply) throws IOException {
        try {
            printer.result(reply);
            return true;
        } catch (Pager.StoppedException _) {
            write(target(), interrupt.isRaised() ? "\n(stopped)" : "(the rest is not shown)");
            for (String notice : reply.notices()) {
                write(target(), screen.styled(Style.STRONG, "Notice: " + notice));
            }
            return false;
        }
    }

    @Override
    public void error(KdbException error, String sql) throws IOException {
        if (interrupt.isRaised()) {
            // The terminal has echoed ^C.
            write(target(), "");
        }
        try {
            printer.error(error, sql);
        } catch (Pager.StoppedException _) {
            // Rows were still waiting to be printed, and nobody wants them.
            write(target(), screen.styled(Style.STRONG, "Error: " + error.getMessage()));
        }
    }

    /** Prints lines that are safe for the terminal as they are. */
    void lines(List<String> lines) throws IOException {
        try {
            write(pager(), String.join("\n", lines));
        } catch (Pager.StoppedException _) {
            // The reader has seen enough.
        }
    }

    private ReplyPrinter newPrinter() {
        Streams streams = Streams.of(InputStream.nullInputStream(), pager(), target(), true);
        return format.printer(streams, new TableShape(screen.width(), expansion));
    }

    private Pager pager() {
        if (frame != null) {
            return new Pager(frame, Math.max(1, screen.height() - FRAME_LINES), () -> 0, interrupt::isRaised);
        }
        long lines = paged && !screen.isDumb() ? screen.pageLines() : Long.MAX_VALUE;
        return new Pager(screen.bytes(), lines, this::askForMore, interrupt::isRaised);
    }

    /** The time that a person takes to read is not the statement's. */
    private long askForMore() throws IOException {
        long asked = System.nanoTime();
        long lines = screen.askForMore();
        startNanos += System.nanoTime() - asked;
        return lines;
    }

    private OutputStream target() {
        return frame == null ? screen.bytes() : frame;
    }

    private static void write(OutputStream out, String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
        out.flush();
    }

    private static String describe(Duration time) {
        double millis = time.toNanos() / 1e6;
        return millis < 1000
                ? String.format(Locale.ROOT, "%.1f ms", millis)
                : String.format(Locale.ROOT, "%.2f s", millis / 1000);
    }
}
