package io.kdb.cli.print;

import io.kdb.cli.connection.Reply;
import io.kdb.cli.print.TableShape.Expansion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Aligned columns for people. Rows are printed a page at a time, and a column widens when a later page needs it. */
final class TablePrinter extends TextPrinter {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 1 << 20;

    private final TableShape shape;

    TablePrinter(Streams streams, TableShape shape) {
        super(streams, shape.width());
        this.shape = shape;
    }

    @Override
    void message(String message) throws IOException {
        streams.out().write(TerminalText.printable(message) + "\n");
    }

    @Override
    void rows(Reply reply) throws IOException {
        Grid grid = new Grid(reply.columns(), shape.width());
        boolean expanded = shape.expansion() == Expansion.ON;
        long count = 0;
        List<String[]> page;
        do {
            page = readPage(reply);
            page.forEach(grid::measure);
            expanded = expanded || (!grid.fit() && shape.expansion() == Expansion.AUTO);
            if (count == 0 && !expanded) {
                streams.out().write(grid.header());
            }
            for (String[] row : page) {
                count++;
                streams.out().write(expanded ? grid.expanded(row, count) : grid.row(row));
            }
        } while (!page.isEmpty());
        message("(" + count + (count == 1 ? " row)" : " rows)"));
    }

    private static List<String[]> readPage(Reply reply) {
        List<String[]> page = new ArrayList<>();
        long characters = 0;
        while (page.size() < PAGE_ROWS && characters < PAGE_CHARACTERS && reply.next()) {
            String[] row = new String[reply.columns().size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = TerminalText.printable(Objects.requireNonNullElse(reply.getString(i), "NULL"));
                characters += row[i].length();
            }
            page.add(row);
        }
        return page;
    }
}
