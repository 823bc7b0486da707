package io.kdb.sql.view.carry;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.window.ResumableWindow;
import io.kdb.sql.window.WindowCall;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.collections.IntArrayList;

/** A slice of a window's input, as one run of rows in order for each partition. */
final class WindowRuns {
    /** How much further from the end of a run each of its saved states is than the next. */
    private static final int STATE_SPACING = 4;

    /** The columns of a slice: what the calls take, and then those of the window's input. */
    static final class Layout {
        private final Plan.Window window;
        private final ResumableWindow calls;
        private final List<Assignment> columns = new ArrayList<>();
        private final List<DataType> resultTypes;

        Layout(Plan.Window window, Runnable checkCancelled) {
            this.window = window;
            List<Variable> order =
                    window.orderBy().stream().map(SortKey::variable).toList();
            calls = new ResumableWindow(window.calls(), order, sortKeys(window.orderBy(), order), checkCancelled);
            for (Expr value : calls.inputs()) {
                columns.add(new Assignment(new Variable("$argument", value.type()), value));
            }
            columns.addAll(Assignment.identity(window.input().outputs()));
            resultTypes =
                    Exprs.types(window.calls().stream().map(WindowCall::result).toList());
        }

        /** The columns, over some rows of the window's input. */
        Plan over(Plan input) {
            return new Plan.Project(input, columns);
        }

        List<DataType> types() {
            return Exprs.types(Assignment.targets(columns));
        }

        int indexOf(Variable column) {
            return Assignment.targets(columns).indexOf(column);
        }

        private int[] indexesOf(List<Variable> some) {
            return some.stream().mapToInt(this::indexOf).toArray();
        }

        private static List<RowOrder.Key> sortKeys(List<SortKey> keys, List<Variable> among) {
            return keys.stream()
                    .map(key -> new RowOrder.Key(among.indexOf(key.variable()), key.descending(), key.nullsFirst()))
                    .toList();
        }
    }

    private record Run(int from, int to) {}

    private final Layout layout;
    private final Map<Key, Run> runs = new LinkedHashMap<>();
    private final Batch rows;
    private final long[] times;

    /** @param slice flat, and in any order */
    WindowRuns(Layout layout, Batch slice) {
        this.layout = layout;
        Plan.Window window = layout.window;
        Batch sorted = gather(
                slice, RowOrder.of(slice, Layout.sortKeys(window.fullOrder(), Assignment.targets(layout.columns))));
        IntArrayList places = new IntArrayList();
        Key.split(sorted.project(layout.indexesOf(window.partitionBy())), Exprs.types(window.partitionBy()))
                .forEach((key, own) -> {
                    runs.put(key, new Run(places.size(), places.size() + own.size()));
                    own.forEachInt(places::addInt);
                });
        rows = gather(sorted, places.toIntArray());
        times = rows.column(layout.indexOf(window.orderBy().getFirst().variable()))
                .longs(rows.size())
                .values();
    }

    int size() {
        return rows.size();
    }

    Set<Key> keys() {
        return runs.keySet();
    }

    /** As {@link #feed}, with a trail that stands before the slice for each run. Returns the rows of the window. */
    Batch outputs(Map<Key, Trail> trails, boolean isLast) {
        Vector[] inputs =
                Arrays.copyOfRange(rows.columns(), layout.calls.inputs().size(), rows.columns().length);
        Vector[] results = feed(trails, isLast).columns();
        return new Batch(
                rows.size(),
                Stream.concat(Arrays.stream(inputs), Arrays.stream(results)).toArray(Vector[]::new));
    }

    /**
     * Moves some trails over those of their rows that they have not passed, and returns the results for those.
     *
     * @param isLast whether no slice follows, so that the states shortly before its end are worth saving too
     */
    Batch feed(Map<Key, Trail> trails, boolean isLast) {
        BatchBuilder results = new BatchBuilder(layout.resultTypes, rows.size());
        runs.forEach((key, run) -> {
            if (trails.get(key) instanceof Trail trail) {
                int from = run.from;
                while (from < run.to && trail.hasPassed(times[from])) {
                    from++;
                }
                while (from < run.to) {
                    int to = isLast ? nextCut(from, run.to) : run.to;
                    trail.confirm(times[from]);
                    trail.advance(times[to - 1], layout.calls.advance(trail.state(), rows, from, to, results));
                    from = to;
                }
            }
        });
        return results.build();
    }

    /** Where to save a state between two rows: at the start of a time, and last of all at the start of the last one. */
    private int nextCut(int from, int to) {
        int wanted = to - Math.max(1, (to - from) / STATE_SPACING);
        int cut = wanted;
        while (cut > from && times[cut - 1] == times[cut]) {
            cut--;
        }
        if (cut > from) {
            return cut;
        }
        return IntStream.range(wanted, to)
                .filter(row -> times[row] != times[from])
                .findFirst()
                .orElse(to);
    }

    private static Batch gather(Batch batch, int[] chosen) {
        return batch.gather(chosen, chosen.length, VectorBuffer.forColumns(batch.columns().length));
    }
}
