package io.kdb.sql.file;

import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.parquet.Column;
import io.kdb.sql.file.parquet.Meaning;
import io.kdb.store.column.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of Parquet files, under the names and with the types that a new table gives them. */
record ParquetHeading(
        List<Column> columns,
        List<String> names,
        Map<Integer, DataType> types,
        @Nullable String key,
        boolean isPlainTable)
        implements Heading {
    @Override
    public List<Integer> timeCandidates() {
        return likeliestFirst().stream().filter(i -> !columns.get(i).hasNulls()).toList();
    }

    /** The columns of times that would have come before the time column, but for their NULLs. */
    List<String> passedOver() {
        return likeliestFirst().stream()
                .filter(i -> DataType.TIMESTAMP.equals(types.get(i)))
                .takeWhile(i -> columns.get(i).hasNulls())
                .map(names::get)
                .toList();
    }

    @Override
    public DecimalMark usualMark() {
        return DecimalMark.LIKELY_POINT;
    }

    @Override
    public String header() {
        return names.stream().map(name -> Cells.quote(name) + '"').collect(Collectors.joining(","));
    }

    private List<Integer> likeliestFirst() {
        return IntStream.range(0, isPlainTable ? 0 : width())
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> columns.get(i).origin())
                        .thenComparing(i -> columns.get(i).meaning() instanceof Meaning.Time time && time.isDate()))
                .toList();
    }
}
