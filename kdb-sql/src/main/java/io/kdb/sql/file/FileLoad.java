package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.Contents.Parsed;
import io.kdb.sql.file.parquet.Dataset;
import io.kdb.sql.file.source.Part;
import io.kdb.sql.file.source.Parts;
import io.kdb.sql.file.source.Source;
import io.kdb.sql.write.BrokenKeyException;
import io.kdb.store.column.Batch;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Loads one file, or one folder of Parquet files, into a table.
 *
 * <p>The encoding, the columns, their notations and a missing table are guessed from the start of a text. If a later
 * row contradicts a guess, the work is discarded, all is guessed again from the whole text, and the load starts over.
 */
public final class FileLoad {
    /**
     * What an import did.
     *
     * @param remarks guesses and other things that the user should know
     * @param header the file's lines that name its columns, under which the rejected rows make a file again
     * @param preview in a dry run, the first rows as the table would hold them
     */
    public record Outcome(
            TableSchema schema,
            boolean created,
            long rows,
            List<String> remarks,
            String header,
            List<Rejected> rejected,
            Batch preview) {
        public Outcome withPreview(Batch first) {
            return new Outcome(schema, created, rows, remarks, header, rejected, first);
        }
    }

    private final LoadOptions options;
    private final ImportTarget target;
    private final @Nullable TableSchema existing;
    private final Contents contents;
    private final List<String> remarks;

    private FileLoad(LoadOptions options, ImportTarget target, @Nullable TableSchema existing, Contents contents) {
        this.options = options;
        this.target = target;
        this.existing = existing;
        this.contents = contents;
        remarks = new ArrayList<>(contents.remarks());
    }

    /** After an error, whose message names the file, the caller discards what the target was given. */
    public static Outcome run(Source source, LoadOptions options, ImportTarget target, int threads) {
        try (source;
                Parts parts = new Parts(source)) {
            TableSchema existing = target.find();
            List<Part> parquet = parts.find();
            if (parquet.isEmpty()) {
                return loadText(source, options, target, existing, threads);
            }
            Dataset dataset = new Dataset(parts, parquet, () -> source.report(0));
            Contents contents = new ParquetContents(source, dataset, options, target.limits(), existing);
            return new FileLoad(options, target, existing, contents).attempt();
        } catch (WrongGuessException e) {
            throw e.fault().within(source.name());
        } catch (SqlException e) {
            throw e.within(source.name());
        } catch (IOException e) {
            throw unreadable(e).causedBy(e).within(source.name());
        }
    }

    private static Outcome loadText(
            Source source, LoadOptions options, ImportTarget target, @Nullable TableSchema existing, int threads)
            throws IOException {
        try {
            // A row is bad only if it fits no guess, so none is skipped on the strength of a sample.
            Contents sampled =
                    new TextContents(source, options, target.limits(), existing, threads, options.skipsBadRows());
            return new FileLoad(options, target, existing, sampled).attempt();
        } catch (WrongGuessException e) {
            if (!source.isRepeatable()) {
                throw e.fault();
            }
            target.startOver();
            TableSchema table = target.find();
            Contents whole = new TextContents(source, options, target.limits(), table, threads, true);
            return new FileLoad(options, target, table, whole).attempt();
        }
    }

    private Outcome attempt() throws IOException {
        Survey survey = contents.survey();
        return existing == null ? create(survey) : addTo(existing, survey);
    }

    private Outcome create(Survey survey) throws IOException {
        TableGuess guess = TableGuess.of(survey, options);
        Timeline timeline = timeline(Mapping.of(guess.schema(Timeline.STILL), survey, options, guess.guesses()));
        TableSchema schema = guess.schema(timeline);
        remarks.add(TableGuess.describe(schema));
        target.create(schema);
        return load(Mapping.of(schema, survey, options, guess.guesses()), timeline);
    }

    private Outcome addTo(TableSchema schema, Survey survey) throws IOException {
        Mapping.requireNoChange(schema, options);
        Mapping mapping = Mapping.of(schema, survey, options, Map.of());
        mapping.omitted().forEach(column -> target.omit(schema, column));
        Timeline timeline = timeline(mapping);
        if (options.replaces()) {
            Coverage coverage = new Coverage(mapping);
            inspect(mapping, parsed -> coverage.add(parsed.rows()));
            remarks.add(coverage.clear(target));
        }
        if (!KeySearch.mayBeNeeded(schema)) {
            contents.expectLastReading(survey);
        }
        return load(mapping, timeline);
    }

    private Timeline timeline(Mapping mapping) throws IOException {
        int time = mapping.schema().timeColumn();
        return time != TableSchema.NO_COLUMN && mapping.feeds().get(time) instanceof Mapping.FromFile feed
                ? contents.timeline(mapping, feed)
                : Timeline.STILL;
    }

    private Outcome load(Mapping mapping, Timeline timeline) throws IOException {
        remarks.addAll(mapping.remarks());
        boolean backwards = timeline.needsReversing();
        if (backwards) {
            remarks.add("the newest row is first, so of rows with equal times the lowest is taken as the earliest");
        }
        Omissions omissions = new Omissions(options.skipsBadRows());
        long rows = write(mapping, backwards, omissions);
        omissions.requireSoundRows(rows);
        remarks.addAll(omissions.remarks());
        Batch noPreview = new Batch(0, new Vector[0]);
        return new Outcome(
                mapping.schema(),
                existing == null,
                rows,
                remarks,
                mapping.survey().heading().header(),
                omissions.rejected(),
                noPreview);
    }

    private long write(Mapping mapping, boolean backwards, Omissions omissions) throws IOException {
        try {
            long rows = read(mapping, backwards, target::symbols, parsed -> target.append(parsed.rows()), omissions);
            target.finish();
            return rows;
        } catch (SqlException e) {
            throw e.getCause() instanceof BrokenKeyException key ? withLine(e, key, mapping) : e;
        }
    }

    /** Reads the file again to find the row that has broken a key. */
    private SqlException withLine(SqlException violation, BrokenKeyException key, Mapping mapping) throws IOException {
        KeySearch search = new KeySearch(key);
        try {
            inspect(mapping, search::add);
        } catch (SqlException | WrongGuessException later) {
            violation.addSuppressed(later);
        }
        return search.place(violation, contents);
    }

    /** Reads all rows, and stores none. */
    private void inspect(Mapping mapping, Consumer<Parsed> sink) throws IOException {
        read(mapping, false, _ -> new SymbolTable(), sink, new Omissions(options.skipsBadRows()));
    }

    private long read(
            Mapping mapping,
            boolean backwards,
            IntFunction<SymbolTable> symbols,
            Consumer<Parsed> sink,
            Omissions omissions)
            throws IOException {
        return contents.read(mapping, backwards, symbols, parsed -> {
            omissions.addAll(parsed.omissions());
            if (parsed.rows().size() > 0) {
                sink.accept(parsed);
            }
        });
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
