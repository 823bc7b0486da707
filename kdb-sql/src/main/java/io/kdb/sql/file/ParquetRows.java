package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.Contents.Parsed;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.cell.Notation;
import io.kdb.sql.file.parquet.Dataset;
import io.kdb.sql.file.parquet.Meaning;
import io.kdb.sql.file.parquet.StoredRows;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.TableLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's rows from those of a Parquet file. A value of its column's type is taken as it is. Any other is read
 * from its text, so that it converts, or is refused, as it would be in CSV.
 */
final class ParquetRows {
    private static final Notation.Numbers PLAIN_NUMBERS = new Notation.Numbers(DecimalMark.POINT, "", false);
    private static final int MOST_BYTES_PER_CHAR = 3;

    private final Mapping mapping;
    private final TableLimits limits;
    private final LoadOptions options;
    private final Dataset dataset;
    private final List<Integer> targets;
    private final List<@Nullable SymbolTable> dictionaries = new ArrayList<>();
    private final List<@Nullable Feed> feeds = new ArrayList<>();
    private final VectorBuffer[] kept;
    private final VectorBuffer[] coded;

    /** By the row, the first thing that is wrong with it. */
    private final SortedMap<Integer, BadCellException> faults = new TreeMap<>();

    /** Makes only the table's columns that are among the {@code targets}. */
    ParquetRows(
            Mapping mapping,
            List<Integer> targets,
            IntFunction<SymbolTable> symbols,
            TableLimits limits,
            LoadOptions options,
            Dataset dataset) {
        this.mapping = mapping;
        this.targets = targets;
        this.limits = limits;
        this.options = options;
        this.dataset = dataset;
        kept = VectorBuffer.forColumns(targets.size());
        coded = VectorBuffer.forColumns(targets.size());
        for (int target : targets) {
            Feed feed = mapping.feeds().get(target) instanceof Mapping.FromFile from ? new Feed(target, from) : null;
            feeds.add(feed);
            dictionaries.add(feed != null && feed.type.equals(DataType.SYMBOL) ? symbols.apply(target) : null);
        }
    }

    /** The file's columns that it needs. */
    List<Integer> columns() {
        return feeds.stream()
                .filter(Objects::nonNull)
                .flatMap(feed -> feed.columns.stream())
                .toList();
    }

    Parsed read(StoredRows stored) {
        faults.clear();
        List<Integer> asText = feeds.stream()
                .filter(feed -> feed != null && feed.needsText(stored))
                .flatMap(feed -> feed.columns.stream())
                .toList();
        Cells cells = asText.isEmpty() ? Cells.of("") : stored.cells(asText);
        Vector[] values = new Vector[targets.size()];
        Arrays.setAll(
                values,
                i -> feeds.get(i) instanceof Feed feed
                        ? feed.read(stored, cells)
                        : ((Mapping.Constant) mapping.feeds().get(targets.get(i))).value());
        Parsed parsed = withoutBadRows(stored, new Batch(stored.size(), values));
        Vector[] columns = parsed.rows().columns();
        for (int i = 0; i < columns.length; i++) {
            if (dictionaries.get(i) instanceof SymbolTable symbols) {
                columns[i] = symbols.encode(columns[i], parsed.rows().size(), coded[i]);
            }
        }
        return parsed;
    }

    private Parsed withoutBadRows(StoredRows stored, Batch rows) {
        Omissions omissions = new Omissions(options.skipsBadRows());
        if (faults.isEmpty()) {
            return new Parsed(rows, stored.numbers(), omissions);
        }
        faults.forEach((row, bad) -> {
            String place = dataset.place(stored.first() + row) + ", column '"
                    + mapping.survey().names().get(bad.column()) + "'";
            String value = Objects.requireNonNullElse(stored.text(row, bad.column()), "");
            SqlException fault = Faults.inCell(place, value, Objects.requireNonNull(bad.getMessage()));
            if (bad.isAmbiguous()) {
                throw fault;
            }
            omissions.reject(stored.first() + row, stored.line(row), fault);
        });
        int[] good = IntStream.range(0, rows.size())
                .filter(row -> !faults.containsKey(row))
                .toArray();
        long[] numbers =
                Arrays.stream(good).mapToLong(row -> stored.first() + row).toArray();
        return new Parsed(rows.gather(good, good.length, kept), numbers, omissions);
    }

    /** One of the table's columns that comes from the file. */
    private final class Feed {
        private final int column;
        private final List<Integer> columns;
        private final DataType type;
        private final Vector nulls;
        private final CellReader ofText;

        /** For the text of a typed value, which no option about the file's numbers is meant for. */
        private final CellReader ofValue;

        private final @Nullable String complaintOfNull;
        private final VectorBuffer buffer = new VectorBuffer();

        Feed(int target, Mapping.FromFile from) {
            column = from.column();
            columns = from.clock() == null
                    ? List.of(column)
                    : List.of(column, from.clock().column());
            type = mapping.schema().columns().get(target).type();
            nulls = new ConstantVector(type, null);
            Notation.Times times =
                    mapping.survey().guesses().get(column).notation().times();
            DataType read = type.isText() ? DataType.STRING : type;
            ofText = mapping.reader(target, SymbolTable::new);
            ofValue = from.clock() == null
                    ? CellReader.of(read, new Notation(PLAIN_NUMBERS, times), SymbolTable::new)
                    : ofText;
            complaintOfNull = target == mapping.schema().timeColumn()
                    ? ChunkParser.MISSING_TIME
                    : TableConstraints.of(mapping.schema()).isNotNull(target) ? ChunkParser.MISSING_VALUE : null;
        }

        boolean needsText(StoredRows stored) {
            Meaning meaning = stored.meanings()[column];
            return !meaning.equals(Meaning.Plain.NOTHING)
                    && (columns.size() > 1
                            || !meaning.suits(type, options.conventions().zone()));
        }

        Vector read(StoredRows stored, Cells cells) {
            Meaning meaning = stored.meanings()[column];
            Vector values;
            if (needsText(stored)) {
                values = parse(meaning.type().isText() ? ofText : ofValue, cells);
            } else {
                values = meaning.equals(Meaning.Plain.NOTHING)
                        ? nulls
                        : meaning.read(stored.values()[column], stored.size(), buffer, this::object);
            }
            check(values, stored.size());
            return values;
        }

        /** Where a cell is bad, all are tried one by one, and the bad ones emptied. */
        private Vector parse(CellReader reader, Cells cells) {
            try {
                return reader.read(cells, column);
            } catch (BadCellException first) {
                for (int row = first.row(); row < cells.rows(); row++) {
                    try {
                        Vector _ = reader.read(cells.pick(row), column);
                    } catch (BadCellException bad) {
                        faults.putIfAbsent(row, bad);
                        cells.empty(row, column);
                    }
                }
                return reader.read(cells, column);
            }
        }

        private void check(Vector values, int rows) {
            if (complaintOfNull != null && !values.isFreeOfNulls()) {
                IntStream.range(0, rows).filter(values::isNull).forEach(row -> object(row, complaintOfNull));
            }
            for (int row = type.isText() ? 0 : rows; row < rows; row++) {
                if (values.get(row) instanceof String text
                        && text.length() > limits.textBytes() / MOST_BYTES_PER_CHAR
                        && text.getBytes(UTF_8).length > limits.textBytes()) {
                    object(row, ChunkParser.tooLong(limits));
                }
            }
        }

        private void object(int row, String complaint) {
            faults.putIfAbsent(row, new BadCellException(row, column, complaint));
        }
    }
}
