package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.ChunkParser.WrongGuessException;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;

/**
 * Loads one delimited file into a table.
 *
 * <p>A missing table is guessed from the start of the file. If a later value contradicts the guess, the work is
 * discarded, the guess is made again from the whole file, and the load starts over. A stream cannot start over, so
 * it gets a larger sample and then an error.
 */
public final class CsvImport {
    private static final int FILE_SAMPLE_BYTES = 512 << 10;
    private static final int STREAM_SAMPLE_BYTES = 8 << 20;

    /**
     * What an import did.
     *
     * @param remarks guesses and other things that the user should know
     * @param preview in a dry run, the first rows as the table would hold them
     */
    public record Outcome(TableSchema schema, boolean created, long rows, List<String> remarks, Batch preview) {
        Outcome(TableSchema schema, boolean created, long rows, List<String> remarks) {
            this(schema, created, rows, remarks, new Batch(0, new Vector[0]));
        }

        public Outcome withPreview(Batch first) {
            return new Outcome(schema, created, rows, remarks, first);
        }
    }

    private final Source source;
    private final CsvOptions options;
    private final ImportTarget target;
    private final int threads;

    private CsvImport(Source source, CsvOptions options, ImportTarget target, int threads) {
        this.source = source;
        this.options = options;
        this.target = target;
        this.threads = threads;
    }

    /** After an error, whose message names the file, the caller discards what the target was given. */
    public static Outcome run(Source source, CsvOptions options, ImportTarget target, int threads) {
        try {
            return new CsvImport(source, options, target, threads).run();
        } catch (SqlException e) {
            throw e.within(source.name());
        } catch (IOException e) {
            throw unreadable(e).causedBy(e).within(source.name());
        }
    }

    private Outcome run() throws IOException {
        TableSchema existing = target.find();
        try (BufferedInputStream text = source.open()) {
            Layout layout = Layout.detect(text, options);
            if (existing != null) {
                Mapping mapping = Mapping.ofExisting(existing, layout, options);
                mapping.omitted().forEach(column -> target.omit(existing, column));
                long rows = load(text, layout, mapping, Map.of());
                return new Outcome(existing, false, rows, remarks(layout, mapping.remarks()));
            }
            target.limits().checkColumns(options.table(), layout.names().size());
            Survey sample =
                    Survey.ofStart(text, layout, source.isRepeatable() ? FILE_SAMPLE_BYTES : STREAM_SAMPLE_BYTES);
            try {
                return createAndLoad(text, layout, sample);
            } catch (WrongGuessException e) {
                if (sample.complete() || !source.isRepeatable()) {
                    throw withRemedy(e, layout, sample);
                }
                return startOver(layout);
            }
        }
    }

    private Outcome startOver(Layout layout) throws IOException {
        target.startOver();
        Survey survey;
        try (BufferedInputStream text = source.open()) {
            survey = Survey.ofAll(text, layout);
        }
        try (BufferedInputStream text = source.open()) {
            return createAndLoad(text, layout, survey);
        } catch (WrongGuessException e) {
            throw withRemedy(e, layout, survey);
        }
    }

    private Outcome createAndLoad(BufferedInputStream text, Layout layout, Survey survey) throws IOException {
        TableGuess guess = TableGuess.of(layout, survey, options, source.isRepeatable());
        Mapping mapping = Mapping.of(guess.schema(), layout, options);
        target.create(guess.schema());
        long rows = load(text, layout, mapping, guess.guesses());
        return new Outcome(guess.schema(), true, rows, remarks(layout, guess.remarks()));
    }

    private long load(BufferedInputStream text, Layout layout, Mapping mapping, Map<Integer, DataType> guesses)
            throws IOException {
        // With no mark to return to, the stream reads straight into the chunks.
        text.mark(0);
        return Pipeline.run(
                new Chunker(text, layout.delimiter()),
                () -> new ChunkParser(layout, mapping, guesses, target::symbols, target.limits()),
                threads,
                target::append);
    }

    private static List<String> remarks(Layout layout, List<String> others) {
        List<String> remarks = new ArrayList<>(List.of(layout.describe()));
        remarks.addAll(others);
        return remarks;
    }

    private static SqlException withRemedy(WrongGuessException wrong, Layout layout, Survey survey) {
        String name = layout.names().get(wrong.column());
        String remedy = survey.complete()
                ? " (--type " + name + "=STRING loads the column as text)"
                : " (the type was guessed from the first " + survey.rows() + " rows; --type " + name + "=TYPE sets it)";
        return new SqlException(wrong.fault().state(), wrong.fault().reason() + remedy).causedBy(wrong);
    }

    private static SqlException unreadable(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> new SqlException(SqlState.UNDEFINED_FILE, "no such file");
            case AccessDeniedException _ -> new SqlException(SqlState.IO_ERROR, "permission denied");
            case EOFException _ -> new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "the compressed data is cut short");
            case ZipException _ ->
                new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "cannot read it: " + failure.getMessage());
            default -> new SqlException(SqlState.IO_ERROR, "cannot read it: " + failure.getMessage());
        };
    }
}
