package io.kdb.cli.print;

import io.kdb.api.Column;
import io.kdb.api.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays rows out in a width. Texts wrap to make room; numbers and times never do. */
final class Grid {
    private static final String GAP = " | ";
    private static final int NARROWEST_TEXT = 12;

    /** One long text must not pad every other row of a file. */
    private static final int MAX_PADDED_WIDTH = 120;

    private final List<Column> columns;
    private final String[] names;
    private final int[] widths;
    private final int lineWidth;
    private final boolean bounded;
    private String gap = GAP;

    Grid(List<Column> columns, int lineWidth) {
        this.columns = columns;
        this.lineWidth = lineWidth;
        bounded = lineWidth != TableShape.UNBOUNDED.width();
        names = columns.stream()
                .map(column -> TerminalText.printable(column.name()))
                .toArray(String[]::new);
        widths = new int[names.length];
        measure(names);
    }

    /** Widens the columns for a row. */
    void measure(String[] row) {
        for (int i = 0; i < row.length; i++) {
            int wanted = TerminalText.width(row[i]);
            widths[i] = Math.max(widths[i], Math.min(wanted, bounded ? lineWidth : MAX_PADDED_WIDTH));
        }
    }

    /** Narrows the widest texts, and then the gaps, until a row fits. Returns whether that was enough. */
    boolean fit() {
        if (!narrowTexts()) {
            gap = GAP.strip();
        }
        return narrowTexts();
    }

    private boolean narrowTexts() {
        int excess = Arrays.stream(widths).sum() + gap.length() * (widths.length - 1) - lineWidth;
        for (; excess > 0; excess--) {
            int widest = -1;
            for (int i = 0; i < widths.length; i++) {
                if (isText(i) && widths[i] > NARROWEST_TEXT && (widest < 0 || widths[i] > widths[widest])) {
                    widest = i;
                }
            }
            if (widest < 0) {
                return false;
            }
            widths[widest]--;
        }
        return true;
    }

    String header() {
        return row(names)
                + Arrays.stream(widths)
                        .mapToObj("-"::repeat)
                        .collect(Collectors.joining(gap.replace(' ', '-').replace('|', '+'), "", "\n"));
    }

    /** A row's lines, with its values side by side. */
    String row(String[] cells) {
        List<List<String>> wrapped = IntStream.range(0, cells.length)
                .mapToObj(i -> bounded ? TerminalText.wrap(cells[i], widths[i]) : List.of(cells[i]))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(1);
        StringBuilder lines = new StringBuilder();
        for (int at = 0; at < height; at++) {
            StringJoiner line = new StringJoiner(gap, "", "\n");
            for (int i = 0; i < cells.length; i++) {
                line.add(aligned(at < wrapped.get(i).size() ? wrapped.get(i).get(at) : "", i));
            }
            lines.append(line);
        }
        return lines.toString();
    }

    /** A row's lines, with each value after its name. */
    String expanded(String[] cells, long number) {
        int nameWidth = Arrays.stream(names).mapToInt(TerminalText::width).max().orElse(0);
        int room = Math.max(NARROWEST_TEXT, lineWidth - nameWidth - GAP.length());
        List<String> lines = new ArrayList<>(List.of("-[ row " + number + " ]-"));
        for (int i = 0; i < cells.length; i++) {
            String label = names[i];
            for (String part : isText(i) ? TerminalText.wrap(cells[i], room) : List.of(cells[i])) {
                lines.add(label + TerminalText.padding(label, nameWidth) + GAP + part);
                label = "";
            }
        }
        return String.join("\n", lines) + "\n";
    }

    private String aligned(String text, int column) {
        String padding = TerminalText.padding(text, widths[column]);
        if (columns.get(column).type().isNumber()) {
            return padding + text;
        }
        return column == widths.length - 1 ? text : text + padding;
    }

    private boolean isText(int column) {
        ColumnType type = columns.get(column).type();
        return !type.isNumber() && type != ColumnType.TIMESTAMP;
    }
}
