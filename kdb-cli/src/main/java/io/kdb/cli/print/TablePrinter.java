package io.kdb.cli.print;

import io.kdb.api.Column;
import io.kdb.cli.connection.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/** Aligned columns for people. Rows are printed a page at a time, and a column widens when a later page needs it. */
final class TablePrinter extends TextPrinter {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 1 << 20;

    /** One long text must not pad every other row. */
    private static final int MAX_PADDED_WIDTH = 120;

    TablePrinter(Streams streams) {
        super(streams);
    }

    @Override
    void message(String message) throws IOException {
        streams.out().write(message + "\n");
    }

    @Override
    void rows(Reply reply) throws IOException {
        List<Column> columns = reply.columns();
        String[] names =
                columns.stream().map(column -> printable(column.name())).toArray(String[]::new);
        int[] widths = Arrays.stream(names).mapToInt(TablePrinter::width).toArray();
        List<String[]> page = readPage(reply, widths);
        line(names, widths, columns);
        message(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-")));
        long count = 0;
        for (; !page.isEmpty(); page = readPage(reply, widths)) {
            for (String[] row : page) {
                line(row, widths, columns);
            }
            count += page.size();
        }
        message("(" + count + (count == 1 ? " row)" : " rows)"));
    }

    private static List<String[]> readPage(Reply reply, int[] widths) {
        List<String[]> page = new ArrayList<>();
        long characters = 0;
        while (page.size() < PAGE_ROWS && characters < PAGE_CHARACTERS && reply.next()) {
            String[] row = new String[widths.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = printable(Objects.requireNonNullElse(reply.getString(i), "NULL"));
                widths[i] = Math.max(widths[i], Math.min(width(row[i]), MAX_PADDED_WIDTH));
                characters += row[i].length();
            }
            page.add(row);
        }
        return page;
    }

    private void line(String[] cells, int[] widths, List<Column> columns) throws IOException {
        StringJoiner line = new StringJoiner(" | ", "", "\n");
        for (int i = 0; i < cells.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells[i])));
            line.add(
                    columns.get(i).type().isNumber()
                            ? padding + cells[i]
                            : i == cells.length - 1 ? cells[i] : cells[i] + padding);
        }
        streams.out().write(line.toString());
    }

    /** Spells out control characters, which would break the table or command the terminal. */
    private static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        shown.append("\\x%02x".formatted((int) c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** How many cells of a terminal a text takes. */
    static int width(String text) {
        return text.codePoints()
                .map(c -> c < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(c)))
                .sum();
    }
}
