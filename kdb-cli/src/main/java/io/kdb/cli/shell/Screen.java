package io.kdb.cli.shell;

import io.kdb.cli.chart.Style;
import io.kdb.cli.print.TerminalText;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.InfoCmp.Capability;

/** The terminal between prompts. */
record Screen(Terminal terminal) {
    private static final String MORE = "-- space: page, enter: line, a: all, q: stop --";
    private static final int USUAL_WIDTH = 80;
    private static final int USUAL_HEIGHT = 24;
    private static final int CTRL_C = 3;
    private static final int CTRL_D = 4;

    int width() {
        int columns = terminal.getSize().getColumns();
        return columns > 0 ? columns : USUAL_WIDTH;
    }

    int height() {
        int rows = terminal.getSize().getRows();
        return rows > 0 ? rows : USUAL_HEIGHT;
    }

    /** The lines that fit above the pager's question. */
    int pageLines() {
        return Math.max(1, height() - 1);
    }

    boolean isDumb() {
        return terminal.getType().startsWith(Terminal.TYPE_DUMB);
    }

    OutputStream bytes() {
        return terminal.output();
    }

    /** A text in a style, if the terminal has it. */
    String styled(Style style, String text) {
        return adapted(style.apply(TerminalText.printable(text)));
    }

    /** A line with colours, less those that the terminal lacks. */
    String adapted(String line) {
        return isDumb() ? AttributedString.stripAnsi(line) : line;
    }

    /** A text of any origin, as lines that fit. */
    List<String> wrapped(String text) {
        return TerminalText.wrap(TerminalText.printable(text), width());
    }

    void println(String text) {
        wrapped(text).forEach(terminal.writer()::println);
        terminal.flush();
    }

    void clear() {
        terminal.puts(Capability.clear_screen);
        terminal.flush();
    }

    /** Asks how many more lines to show. */
    long askForMore() throws IOException {
        Attributes before = terminal.enterRawMode();
        try {
            Attributes keys = terminal.getAttributes();
            keys.setLocalFlag(Attributes.LocalFlag.ISIG, false);
            terminal.setAttributes(keys);
            terminal.writer().print(styled(Style.STRONG, MORE.substring(0, Math.min(MORE.length(), width() - 1))));
            terminal.flush();
            return readAnswer();
        } catch (InterruptedIOException _) {
            return 0;
        } finally {
            terminal.setAttributes(before);
            terminal.writer().print('\r');
            terminal.puts(Capability.clr_eol);
            terminal.flush();
        }
    }

    private long readAnswer() throws IOException {
        long lines;
        do {
            lines = switch (terminal.reader().read()) {
                case ' ' -> pageLines();
                case '\r', '\n' -> 1;
                case 'a' -> Long.MAX_VALUE;
                case 'q', 'Q', CTRL_C, CTRL_D, -1 -> 0;
                default -> -1;
            };
        } while (lines < 0);
        return lines;
    }
}
