package io.kdb.sql.file;

import io.kdb.sql.file.source.Scratch;
import io.kdb.sql.file.source.Source;
import io.kdb.sql.file.source.Text;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Delimited text, JSON Lines or line protocol. */
final class TextContents implements Contents {
    private static final int NEW_TABLE_SAMPLE_BYTES = 512 << 10;

    /** A table that exists leaves less to guess. */
    private static final int SAMPLE_BYTES = 1;

    private final Source source;
    private final LoadOptions options;
    private final @Nullable TableSchema existing;
    private final TableLimits limits;
    private final int threads;

    /** Whether the guesses are made from the whole file. */
    private final boolean thorough;

    private final Text text;
    private final Layout layout;

    TextContents(
            Source source,
            LoadOptions options,
            TableLimits limits,
            @Nullable TableSchema existing,
            int threads,
            boolean thorough)
            throws IOException {
        this.source = source;
        this.options = options;
        this.existing = existing;
        this.limits = limits;
        this.threads = threads;
        this.thorough = thorough;
        text = Text.of(source, options.form().encoding(), thorough);
        layout = Layout.detect(text, options, existing, thorough);
    }

    @Override
    public Survey survey() throws IOException {
        if (existing == null || layout instanceof KeyedLayout) {
            limits.checkColumns(options.table(), layout.width());
        }
        int sample = existing == null ? NEW_TABLE_SAMPLE_BYTES : SAMPLE_BYTES;
        return Survey.of(text, layout, options, existing, thorough ? Long.MAX_VALUE : sample);
    }

    @Override
    public List<String> remarks() {
        return Stream.concat(text.remarks().stream(), layout.remarks().stream()).toList();
    }

    @Override
    public Timeline timeline(Mapping mapping, Mapping.FromFile feed) throws IOException {
        return Timeline.of(
                text, layout, mapping.reader(mapping.schema().timeColumn(), SymbolTable::new), feed.column());
    }

    @Override
    public void expectLastReading(Survey survey) {
        if (layout instanceof DelimitedLayout && !survey.guesses().isAmbiguous()) {
            source.expectLastReading();
        }
    }

    @Override
    public long read(Mapping mapping, boolean backwards, IntFunction<SymbolTable> symbols, Consumer<Parsed> sink)
            throws IOException {
        try (InputStream bytes = text.open();
                Scratch copy = backwards ? new Scratch() : null) {
            Chunker chunker = layout.chunker(bytes);
            return Pipeline.run(
                    copy == null ? chunker : new BackwardChunks(chunker, copy),
                    () -> new ChunkParser(
                            mapping, layout.splitter(), symbols, limits, options.skipsBadRows(), backwards),
                    threads,
                    sink);
        }
    }

    @Override
    public String place(List<Long> lines) {
        return lines.size() > 1 ? "lines " + lines.getFirst() + " and " + lines.getLast() : "line " + lines.getFirst();
    }
}
