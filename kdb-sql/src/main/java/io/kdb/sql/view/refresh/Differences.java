package io.kdb.sql.view.refresh;

import io.kdb.sql.view.refresh.Verdict.Difference;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The earliest buckets in which a view differs from its query, up to a limit. */
final class Differences {
    static final int MAX_LISTED = 1_000;

    private static final Comparator<Difference> ORDER = Comparator.<Difference, @Nullable Long>comparing(
                    Difference::bucket, Comparator.nullsFirst(Comparator.naturalOrder()))
            .<@Nullable String>thenComparing(Difference::key, Comparator.nullsFirst(Comparator.naturalOrder()));

    private final TableSchema view;
    private final NavigableMap<Difference, Difference> found = new TreeMap<>(ORDER);
    private boolean hasMore;

    Differences(TableSchema view) {
        this.view = view;
    }

    /** Notes a row of the query that the view lacks. */
    void missing(Batch rows, int row) {
        add(rows, row, 1, 0);
    }

    /** Notes a row of the view that the query does not give. */
    void unexpected(Batch rows, int row) {
        add(rows, row, 0, 1);
    }

    void addAll(Differences others) {
        others.found.values().forEach(this::add);
        hasMore |= others.hasMore;
    }

    List<Difference> list() {
        return List.copyOf(found.values());
    }

    /** Whether there are more than it lists. */
    boolean hasMore() {
        return hasMore;
    }

    private void add(Batch rows, int row, long missing, long unexpected) {
        Long bucket = view.isTimeSeries() ? rows.column(view.timeColumn()).getLong(row) : null;
        Object key = view.keyColumn() == TableSchema.NO_COLUMN
                ? null
                : rows.column(view.keyColumn()).get(row);
        add(new Difference(bucket, key == null ? null : key.toString(), missing, unexpected));
    }

    private void add(Difference more) {
        found.merge(
                more,
                more,
                (old, _) -> new Difference(
                        old.bucket(), old.key(), old.missing() + more.missing(), old.unexpected() + more.unexpected()));
        if (found.size() > MAX_LISTED) {
            found.pollLastEntry();
            hasMore = true;
        }
    }
}
