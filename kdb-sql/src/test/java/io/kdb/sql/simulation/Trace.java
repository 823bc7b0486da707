package io.kdb.sql.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a simulation has done, for the message of its failure. */
final class Trace {
    private static final int LINES_SHOWN = 60;
    private static final int LINE_LENGTH = 200;

    private final List<String> lines = new ArrayList<>();

    void add(String line) {
        lines.add(line);
    }

    @Override
    public String toString() {
        return lines.stream()
                .skip(Math.max(0, lines.size() - LINES_SHOWN))
                .map(line -> line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) + "..." : line)
                .collect(Collectors.joining("\n"));
    }
}
