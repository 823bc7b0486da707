package io.kdb.sql.file;

import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.sql.file.cell.Guesses;
import io.kdb.sql.file.source.Text;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each column seems to be, from the start of a file or from all of it.
 *
 * @param names of the file's columns, and then of the constant ones, as {@code guesses} numbers them
 * @param complete whether it covers every row
 */
record Survey(Heading heading, List<String> names, Guesses guesses, long rows, boolean complete) {
    /** Looks at about the first {@code maxBytes} of a text. */
    static Survey of(Text text, Layout layout, LoadOptions options, @Nullable TableSchema existing, long maxBytes)
            throws IOException {
        List<ColumnSurvey> columns = new ArrayList<>();
        layout.names()
                .forEach(_ -> columns.add(new ColumnSurvey(options.conventions().timeForm())));
        int[] wanted = withNotation(layout, existing);
        Splitter splitter = layout.splitter();
        Omissions omissions = new Omissions(options.skipsBadRows());
        Chunk chunk = new Chunk();
        long rows = 0;
        boolean complete = false;
        try (InputStream bytes = text.open()) {
            Chunker chunker = layout.chunker(bytes);
            for (long read = 0; !complete && (read < maxBytes || rows == 0); read += chunk.length) {
                complete = !chunker.next(chunk) || chunk.isLast;
                Omissions ofChunk = new Omissions(options.skipsBadRows());
                Cells cells = splitter.split(chunk, ofChunk);
                omissions.addAll(ofChunk);
                for (int i : wanted) {
                    columns.get(i).add(cells, i);
                }
                rows += cells.rows();
            }
        }
        omissions.requireSoundRows(rows);
        return of(layout, columns, rows, complete, options, existing);
    }

    /** Draws the conclusions from what has been seen of each of the file's columns. */
    static Survey of(
            Heading heading,
            List<ColumnSurvey> seen,
            long rows,
            boolean complete,
            LoadOptions options,
            @Nullable TableSchema existing) {
        List<String> names = new ArrayList<>(heading.names());
        List<ColumnSurvey> columns = new ArrayList<>(seen);
        options.constants().forEach((name, value) -> {
            names.add(ColumnNames.normalize(name));
            columns.add(new ColumnSurvey(options.conventions().timeForm()));
            columns.getLast().add(value);
        });
        int time = knownTime(names, heading, options, existing);
        Guesses guesses =
                new Guesses(names, columns, heading.width(), time, options.conventions(), heading.usualMark());
        return new Survey(heading, names, guesses, rows, complete);
    }

    /** The columns that there is something to guess about: all but those that a table takes as text. */
    private static int[] withNotation(Layout layout, @Nullable TableSchema table) {
        List<String> texts = table == null
                ? List.of()
                : table.columns().stream()
                        .filter(column -> column.type().isText())
                        .map(ColumnSchema::name)
                        .toList();
        return IntStream.range(0, layout.width())
                .filter(column -> !texts.contains(layout.names().get(column)))
                .toArray();
    }

    /** The column that the user, the table or the file's format makes the time column, or -1. */
    private static int knownTime(
            List<String> names, Heading heading, LoadOptions options, @Nullable TableSchema table) {
        if (options.timeColumn() != null) {
            return ColumnNames.indexOf(names, options.timeColumn());
        }
        if (table != null && table.isTimeSeries()) {
            return ColumnNames.indexOf(
                    names, table.columns().get(table.timeColumn()).name());
        }
        return DataType.TIMESTAMP.equals(heading.types().get(0)) ? 0 : -1;
    }
}
