package io.kdb.sql.view.retain;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.time.Period;
import io.kdb.store.Transaction;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one view has kept of dropped partitions, as the attributes of its schema tell. For each source those give the
 * times of the dropped rows, and the ids of unnamed tables, each in a numbered slot. Unlike the view's rows the tables are
 * logged, and are written in the commit that drops the partitions, so no crash parts the two.
 */
public record Retained(Snapshot snapshot, TableSchema view) {
    private static final String SUBJECT = "a view's dropped partitions";
    private static final String TABLES = TableSchema.RETAINED;
    private static final String TIMES = "dropped.";

    public static Retained of(Snapshot snapshot, Table view) {
        return new Retained(snapshot, view.schema());
    }

    /** The table in a slot. There is none until the source drops its first partition. */
    public @Nullable Table table(int source, int slot) {
        String id = view.attributes().get(tablesOf(source) + slot);
        return id == null ? null : tableWithId(id);
    }

    public List<Table> tables() {
        return tables(TABLES);
    }

    public List<Table> tables(int source) {
        return tables(tablesOf(source));
    }

    public long rowCount() {
        return tables().stream().mapToLong(Table::rowCount).sum();
    }

    public long diskBytes() {
        return tables().stream().mapToLong(Table::diskBytes).sum();
    }

    /** Periods that hold all the rows which the sources have dropped. They may overlap. */
    public List<Period> droppedTimes() {
        return values(TIMES).flatMap(Retained::periods).toList();
    }

    /** Periods that hold all the rows which one source has dropped, in order. */
    public List<Period> droppedTimes(int source) {
        return values(timesOf(source)).flatMap(Retained::periods).toList();
    }

    /** Notes that a source loses some partitions. Periods with none of its rows between them become one. */
    public Retained dropping(Table source, List<PartitionInfo> partitions) {
        List<Period> all = new ArrayList<>(droppedTimes(source.id()));
        partitions.forEach(partition -> all.add(new Period(partition.minTime(), partition.maxTime())));
        all.sort(Comparator.comparingLong(Period::from));
        List<Period> joined = new ArrayList<>();
        for (Period next : all) {
            boolean joins = !joined.isEmpty()
                    && (next.from() <= joined.getLast().to()
                            || source.partitions(joined.getLast().to() + 1, next.from() - 1)
                                    .isEmpty());
            Period start = joins ? joined.removeLast() : next;
            joined.add(new Period(start.from(), Math.max(start.to(), next.to())));
        }
        String text =
                joined.stream().map(times -> times.from() + ":" + times.to()).collect(Collectors.joining(" "));
        return new Retained(snapshot, view.withAttribute(timesOf(source.id()), text));
    }

    public Retained with(int source, int slot, int tableId) {
        return new Retained(snapshot, view.withAttribute(tablesOf(source) + slot, Integer.toString(tableId)));
    }

    /** Drops what is kept of some sources. The caller stores the schema of the result. */
    public Retained forget(Transaction transaction, Collection<Integer> sources) {
        TableSchema left = view;
        for (int source : sources) {
            tables(source).forEach(table -> transaction.dropTable(table.id()));
            for (String key : view.attributes().keySet()) {
                if (key.startsWith(tablesOf(source)) || key.equals(timesOf(source))) {
                    left = left.withAttribute(key, null);
                }
            }
        }
        return new Retained(snapshot, left);
    }

    /** The error for a table that is not laid out as the query needs it now. */
    static SqlException otherLayout() {
        return new SqlException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "what the view keeps of dropped partitions was written by a release with other aggregates;"
                        + " REFRESH MATERIALIZED VIEW ... FULL forgets it");
    }

    private List<Table> tables(String prefix) {
        return values(prefix).flatMap(id -> Stream.ofNullable(tableWithId(id))).toList();
    }

    private @Nullable Table tableWithId(String id) {
        return snapshot.table(StoredText.<Integer>decode(SUBJECT, id, Integer::valueOf));
    }

    private Stream<String> values(String prefix) {
        return view.attributes().entrySet().stream()
                .filter(attribute -> attribute.getKey().startsWith(prefix))
                .map(Map.Entry::getValue);
    }

    private static String tablesOf(int source) {
        return TABLES + source + ".";
    }

    private static String timesOf(int source) {
        return TIMES + source + ".times";
    }

    private static Stream<Period> periods(String text) {
        return Pattern.compile(" ")
                .splitAsStream(text)
                .map(period -> StoredText.decode(SUBJECT, period, Retained::decodePeriod));
    }

    private static Period decodePeriod(String text) {
        String[] ends = text.split(":", 2);
        return new Period(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
    }
}
