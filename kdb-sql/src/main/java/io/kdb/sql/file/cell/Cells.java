package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Rows of cells that are still the file's bytes.
 *
 * @param bounds the start and the end of each cell, row by row. A quoted cell starts after its opening quote, which is
 *     how it is told from a bare one, and its inner quotes are still doubled.
 * @param lines the line of the file on which each row starts
 */
public record Cells(byte[] bytes, int[] bounds, long[] lines, int width, int rows) {
    /** One cell that does not come from a file. */
    public static Cells of(String text) {
        byte[] bytes = quote(text).getBytes(UTF_8);
        return new Cells(bytes, new int[] {1, bytes.length}, new long[1], 1, 1);
    }

    /** A text as a cell holds it, with its opening quote. */
    public static String quote(String text) {
        return '"' + text.replace("\"", "\"\"");
    }

    public int start(int row, int column) {
        return bounds[2 * (row * width + column)];
    }

    public int end(int row, int column) {
        return bounds[2 * (row * width + column) + 1];
    }

    public String text(int row, int column) {
        return text(bytes, start(row, column), end(row, column));
    }

    /** Makes a cell NULL. */
    public void empty(int row, int column) {
        bounds[2 * (row * width + column) + 1] = start(row, column);
    }

    /** A copy with only some of the rows. */
    public Cells pick(int... chosen) {
        int[] kept = new int[2 * width * chosen.length];
        long[] keptLines = new long[chosen.length];
        for (int i = 0; i < chosen.length; i++) {
            System.arraycopy(bounds, 2 * width * chosen[i], kept, 2 * width * i, 2 * width);
            keptLines[i] = lines[chosen[i]];
        }
        return new Cells(bytes, kept, keptLines, width, chosen.length);
    }

    /** The text of the cell with these bounds. */
    public static String text(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        return isQuoted(bytes, start) ? text.replace("\"\"", "\"") : text;
    }

    static boolean isQuoted(byte[] bytes, int start) {
        return start > 0 && bytes[start - 1] == '"';
    }

    /** Where a value starts, less the spaces that quotes have kept. */
    static int trimStart(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    static int trimEnd(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && bytes[at - 1] == ' ') {
            at--;
        }
        return at;
    }
}
