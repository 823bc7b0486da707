package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.cell.Look;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds out which character is between a file's cells. */
final class Delimiters {
    /** Of two that fit, the earlier wins: commas are what values are most likely to hold. */
    private static final String USUAL = "\t;|,";

    /** Reads the first rows of a file as they would be with some delimiter. */
    interface Sampler {
        List<Row> rows(byte delimiter) throws IOException;
    }

    private Delimiters() {}

    static byte check(char delimiter) {
        if (delimiter > '~' || delimiter == Bytes.QUOTE || Bytes.isLineBreak((byte) delimiter)) {
            throw Faults.inOptions("the delimiter must be an ASCII character, and no quote or line break");
        }
        return (byte) delimiter;
    }

    /** The one that gives many rows one width, and sets the most numbers and times apart. */
    static byte guess(Sampler sampler, String firstLine) throws IOException {
        if (firstLine.matches("(?i)\"?sep=.\"?")) {
            return check(firstLine.charAt(firstLine.indexOf('=') + 1));
        }
        byte best = ',';
        long bestScore = 0;
        int fitting = 0;
        List<List<Row>> samples = new ArrayList<>();
        for (int i = 0; i < USUAL.length(); i++) {
            samples.add(table(sampler, (byte) USUAL.charAt(i)));
            fitting += samples.getLast().isEmpty() ? 0 : 1;
        }
        for (int i = 0; i < USUAL.length(); i++) {
            long score = samples.get(i).size() + (fitting > 1 ? values(samples.get(i)) : 0);
            if (score > bestScore) {
                best = (byte) USUAL.charAt(i);
                bestScore = score;
            }
        }
        return fitting == 0 && isSpaced(sampler) ? (byte) ' ' : best;
    }

    /** The width of the rows that hold the most cells. */
    static int usualWidth(List<Row> rows) {
        Map<Integer, Integer> cellsByWidth = new TreeMap<>();
        rows.forEach(row -> cellsByWidth.merge(row.size(), row.filled(), Integer::sum));
        return Collections.max(cellsByWidth.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /** The rows of the usual width, or none if the delimiter does not make a table of the file. */
    private static List<Row> table(Sampler sampler, byte delimiter) throws IOException {
        List<Row> rows;
        try {
            rows = sampler.rows(delimiter);
        } catch (SqlException _) {
            // Under a wrong delimiter a quote may seem never to close.
            return List.of();
        }
        int width = rows.isEmpty() ? 1 : usualWidth(rows);
        List<Row> usual = rows.stream().filter(row -> row.size() == width).toList();
        long undivided = rows.stream()
                .dropWhile(row -> row.size() != width)
                .filter(row -> row.size() == 1)
                .count();
        boolean isTable = width > 1 && usual.size() >= undivided && (usual.size() > 1 || rows.size() <= 2);
        return isTable ? usual : List.of();
    }

    /** Spaces also stand inside names and times, so they must part values from values in rows that have no such. */
    private static boolean isSpaced(Sampler sampler) throws IOException {
        List<Row> rows = table(sampler, (byte) ' ');
        List<Row> lines = rows.isEmpty() ? List.of() : sampler.rows((byte) ',');
        return !rows.isEmpty()
                && 2 * values(lines) < lines.size() - 1
                && 2 * values(rows)
                        >= (long) (rows.size() - 1) * rows.getFirst().size();
    }

    private static long values(List<Row> rows) {
        return rows.stream()
                .flatMap(row -> row.looks(null).stream())
                .filter(Look::isValue)
                .count();
    }
}
