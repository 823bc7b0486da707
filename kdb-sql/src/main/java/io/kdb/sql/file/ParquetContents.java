package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.sql.file.cell.Conventions;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.cell.Guesses;
import io.kdb.sql.file.parquet.Column;
import io.kdb.sql.file.parquet.Dataset;
import io.kdb.sql.file.parquet.Meaning;
import io.kdb.sql.file.source.Source;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableLimits;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files. Their types are declared, so little is guessed: whether a text is a SYMBOL, what the names of folders
 * hold, and the notation of a column that the table takes as another type.
 */
final class ParquetContents implements Contents {
    private static final int SAMPLE_CELLS = 1 << 16;
    private static final LoadOptions.Form NO_FORM = new LoadOptions.Form(null, null, null, null);

    private final Source source;
    private final Dataset dataset;
    private final List<Column> columns;
    private final LoadOptions options;
    private final @Nullable TableSchema existing;
    private final TableLimits limits;
    private final ParquetHeading heading;

    ParquetContents(
            Source source, Dataset dataset, LoadOptions options, TableLimits limits, @Nullable TableSchema existing)
            throws IOException {
        this.source = source;
        this.dataset = dataset;
        this.options = options;
        this.existing = existing;
        this.limits = limits;
        columns = dataset.columns();
        if (!options.form().equals(NO_FORM)) {
            throw Faults.inOptions(
                    "the file is Parquet; --encoding, --delimiter, --header and --skip-lines are for text");
        }
        if (existing == null) {
            limits.checkColumns(options.table(), columns.size());
        }
        List<String> own = columns.stream().map(Column::name).toList();
        List<String> names = names(own);
        int key = dataset.key() == null ? -1 : own.indexOf(dataset.key());
        heading = new ParquetHeading(
                columns,
                names,
                existing == null ? types(names) : Map.of(),
                key < 0 ? null : names.get(key),
                dataset.isPlainTable());
    }

    @Override
    public Survey survey() throws IOException {
        List<ColumnSurvey> surveys = sample(this::isReadAsText);
        return Survey.of(heading, surveys, dataset.rows(), true, options, existing);
    }

    @Override
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (dataset.files() > 1) {
            remarks.add(String.format(Locale.ROOT, "%,d Parquet files", dataset.files()));
        }
        columnsWhere(i -> columns.get(i).origin() == Column.Origin.FOLDER)
                .forEach(i -> remarks.add("column '" + heading.names().get(i) + "' is read from the names of folders"));
        if (options.timeColumn() == null) {
            heading.passedOver()
                    .forEach(name -> remarks.add(
                            "column '" + name + "' has NULLs, so it is not the time column (see --time-column)"));
        }
        return remarks;
    }

    /** The first rows may be those of one symbol, so all times are read. Bad ones are left for the load to report. */
    @Override
    public Timeline timeline(Mapping mapping, Mapping.FromFile feed) throws IOException {
        if (existing != null) {
            return Timeline.STILL;
        }
        int time = mapping.schema().timeColumn();
        ParquetRows reader = new ParquetRows(mapping, List.of(time), _ -> new SymbolTable(), limits, options, dataset);
        LongSummaryStatistics times = new LongSummaryStatistics();
        try {
            dataset.scan(reader.columns(), stored -> {
                source.report(0);
                Parsed parsed = reader.read(stored);
                Vector values = parsed.rows().column(0);
                IntStream.range(0, parsed.rows().size()).forEach(row -> times.accept(values.getLong(row)));
                return true;
            });
        } catch (SqlException _) {
            return Timeline.STILL;
        }
        return times.getCount() == 0 ? Timeline.STILL : new Timeline(Timeline.partitioningFor(times), false);
    }

    @Override
    public long read(Mapping mapping, boolean backwards, IntFunction<SymbolTable> symbols, Consumer<Parsed> sink)
            throws IOException {
        List<Integer> targets =
                IntStream.range(0, mapping.feeds().size()).boxed().toList();
        ParquetRows reader = new ParquetRows(mapping, targets, symbols, limits, options, dataset);
        long[] rows = {0};
        dataset.scan(reader.columns(), stored -> {
            source.report(stored.bytesRead());
            Parsed parsed = reader.read(stored);
            rows[0] += parsed.rows().size();
            sink.accept(parsed);
            return true;
        });
        return rows[0];
    }

    @Override
    public String place(List<Long> lines) {
        return lines.stream().map(dataset::place).collect(Collectors.joining(" and "));
    }

    private List<String> names(List<String> own) {
        List<String> given = options.columns();
        if (given.isEmpty()) {
            return dataset.isFromKdb() ? own : ColumnNames.of(own);
        }
        if (given.size() != own.size()) {
            throw Faults.inOptions("--columns names " + given.size() + " columns, but the file has " + own.size() + ": "
                    + String.join(" ", own));
        }
        return ColumnNames.of(given);
    }

    /** Text stays text, whatever it looks like. Only the names of folders, which have no type, may be anything. */
    private Map<Integer, DataType> types(List<String> names) throws IOException {
        List<ColumnSurvey> surveys = sample(i -> columns.get(i).type() == null);
        Conventions usual = new Conventions(options.conventions().zone(), null, null, null);
        Guesses guesses = new Guesses(names, surveys, names.size(), -1, usual, DecimalMark.LIKELY_POINT);
        Map<Integer, DataType> types = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            DataType guess = guesses.get(i).type();
            if (columns.get(i).type() instanceof DataType declared) {
                types.put(i, declared);
            } else if (columns.get(i).origin() == Column.Origin.FOLDER) {
                types.put(i, guess.isText() || guess.equals(DataType.NULL) ? DataType.SYMBOL : guess);
            } else {
                boolean isCodes = guess.equals(DataType.LONG) || guess.equals(DataType.BOOLEAN);
                types.put(i, guess.isText() ? guess : isCodes ? surveys.get(i).textType() : DataType.STRING);
            }
        }
        return types;
    }

    /** A survey for each column, which for the chosen ones has seen the first rows, or the names of all folders. */
    private List<ColumnSurvey> sample(IntPredicate chosen) throws IOException {
        List<ColumnSurvey> surveys = new ArrayList<>();
        List<Integer> inFiles = new ArrayList<>();
        columns.forEach(_ -> surveys.add(new ColumnSurvey(options.conventions().timeForm())));
        for (int i : columnsWhere(chosen)) {
            if (columns.get(i).origin() == Column.Origin.FOLDER) {
                dataset.labels(columns.get(i).name()).forEach(surveys.get(i)::add);
            } else {
                inFiles.add(i);
            }
        }
        if (!inFiles.isEmpty()) {
            dataset.scan(inFiles, stored -> {
                Cells cells = stored.cells(inFiles);
                inFiles.forEach(i -> surveys.get(i).add(cells, i));
                return (stored.first() + stored.size()) * inFiles.size() < SAMPLE_CELLS;
            });
        }
        return surveys;
    }

    private boolean isReadAsText(int column) {
        Meaning meaning = columns.get(column).meaning();
        return !meaning.equals(Meaning.Plain.NOTHING)
                && typeInTable(column) instanceof DataType type
                && !meaning.suits(type, options.conventions().zone());
    }

    private @Nullable DataType typeInTable(int column) {
        List<String> names = heading.names();
        if (existing != null) {
            int target = ColumnNames.indexOf(
                    existing.columns().stream().map(ColumnSchema::name).toList(), names.get(column));
            return target < 0 ? null : existing.columns().get(target).type();
        }
        if (options.timeColumn() != null && ColumnNames.indexOf(names, options.timeColumn()) == column) {
            return DataType.TIMESTAMP;
        }
        return options.types().entrySet().stream()
                .filter(stated -> ColumnNames.indexOf(names, stated.getKey()) == column)
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(heading.types().get(column));
    }

    private List<Integer> columnsWhere(IntPredicate condition) {
        return IntStream.range(0, columns.size()).filter(condition).boxed().toList();
    }
}
