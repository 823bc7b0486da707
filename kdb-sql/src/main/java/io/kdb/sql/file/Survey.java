package io.kdb.sql.file;

import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ColumnSurvey;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * What the cells of each column look like, in the start of a file or in all of it.
 *
 * @param complete whether it covers every row
 */
record Survey(List<ColumnSurvey> columns, long rows, boolean complete) {
    /** Looks at about the first {@code bytes} of a stream, and leaves it at its start. */
    static Survey ofStart(BufferedInputStream text, Layout layout, int bytes) throws IOException {
        text.mark(bytes + 2 * Chunker.MAX_RECORD_BYTES);
        Survey survey = take(text, layout, bytes);
        text.reset();
        return survey;
    }

    /** Reads a stream to its end. */
    static Survey ofAll(BufferedInputStream text, Layout layout) throws IOException {
        text.mark(0);
        return take(text, layout, Long.MAX_VALUE);
    }

    private static Survey take(InputStream text, Layout layout, long maxBytes) throws IOException {
        List<ColumnSurvey> columns = layout.names().stream()
                .map(_ -> new ColumnSurvey(layout.notation()))
                .toList();
        Chunker chunker = new Chunker(text, layout.delimiter());
        Tokenizer tokenizer = new Tokenizer(layout.delimiter());
        Chunk chunk = new Chunk();
        long rows = 0;
        for (long bytes = 0; bytes < maxBytes; bytes += chunk.length) {
            if (!chunker.next(chunk)) {
                return new Survey(columns, rows, true);
            }
            Cells cells = tokenizer.split(chunk, layout);
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).add(cells, i);
            }
            rows += cells.rows();
        }
        return new Survey(columns, rows, false);
    }
}
