package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.window.Contenders;
import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowLayout;
import io.kdb.sql.window.WindowOperation;
import io.kdb.sql.window.WindowOperation.Ranking;
import io.kdb.sql.window.WindowStream;
import io.kdb.store.column.DataType;
import io.kdb.store.table.KeyScan;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to bring the rows of a {@link Plan.Window} together by partition and into order, and to compute it then. */
final class WindowSteps {
    /** Up to this limit, finding the first rows of each partition costs less than sorting them all. */
    private static final int LONGEST_SHORTLIST = 10_000;

    private final Plan.Window window;
    private final Set<Variable> wanted;
    private final QueryContext context;

    /** Of the window's outputs, only the {@code wanted} ones are read. */
    WindowSteps(Plan.Window window, Set<Variable> wanted, QueryContext context) {
        this.window = window;
        this.wanted = wanted;
        this.context = context;
    }

    /** Ranks and counts of peers are the same however the peers are ordered, so a sort for them can stop short of that. */
    static Plan.Window withoutUnseenTies(Plan.Window window) {
        boolean unseen = window.calls().stream()
                .allMatch(call -> call.operation() == Ranking.RANK
                        || call.operation() == Ranking.DENSE_RANK
                        || (call.operation().equals(WindowOperation.COUNT) && call.frame() instanceof Frame.Range));
        // A table that is read key by key has all of its order for nothing.
        boolean byTime =
                window.orderBy().stream().anyMatch(key -> key.variable().type().equals(DataType.TIMESTAMP));
        return unseen && !byTime
                ? new Plan.Window(
                        window.input(),
                        window.partitionBy(),
                        window.orderBy(),
                        List.of(),
                        window.calls(),
                        window.rankLimit(),
                        window.lookBack())
                : window;
    }

    /**
     * The window over a table that is read key by key, or {@code null} unless it is partitioned by a table's key. If it
     * is ordered by the table's time too, the rows come as it needs them.
     */
    @Nullable
    Parts overKeys() {
        return overKeys(this::computed, this::overEach);
    }

    /** A window of lags over a table's keys, or {@code null} unless they are stored in its order. */
    @Nullable
    Parts lagsOverKeys() {
        return overKeys(keys -> window.lookBack() == null ? computed(keys) : lags(keys), _ -> null);
    }

    /** A window of lags over parts that hold whole partitions, each in order. */
    Parts lags(Parts input) {
        return Lagger.parts(input, window, wanted, context);
    }

    private @Nullable Parts overKeys(UnaryOperator<Parts> ordered, Function<Parts, @Nullable Parts> unordered) {
        if (!(KeyedRows.of(window.input()) instanceof KeyedRows rows)
                || window.partitionBy().stream().noneMatch(rows::isKey)) {
            return null;
        }
        boolean inOrder = window.partitionBy().size() == 1 && rows.isOrderOfEachKey(window.fullOrder());
        Set<Variable> columns = inOrder ? streamedColumns() : Plans.needs(window, wanted);
        Parts keys = rows.read(KeyScan.Order.ANY, columns, context);
        if (keys == null) {
            return null;
        }
        return inOrder ? ordered.apply(keys) : unordered.apply(keys);
    }

    /** The window over parts that each hold whole partitions. */
    Parts overEach(Parts input) {
        return computed(sorted(shortlisted(input)));
    }

    /** The window over parts among which a partition may be spread. */
    Parts overAll(Parts input) {
        if (isShortlisted()) {
            return overEach(input.count() == 1 ? input : shortlisted(input).gathered(context));
        }
        if (window.partitionBy().isEmpty() || !PileSort.suits(window.input())) {
            return overEach(input.gathered(context));
        }
        boolean repeatable = Executor.isRepeatable(window.input());
        PileSort.Job job = new PileSort.Job(
                input, repeatable, sortKeys(), window.partitionBy().size(), Long.MAX_VALUE, this::computed);
        return Parts.single(outputsOver(input), () -> new PileSort(job, context));
    }

    /** Whether the window has one partition, which needs no more than its input in order. */
    boolean isPlainSort() {
        return window.partitionBy().isEmpty() && !isShortlisted();
    }

    /** The window over parts that hold whole partitions, one after another and each in order. */
    Parts computed(Parts sorted) {
        Parts input = usesPosition() ? RowSteps.number(sorted, WindowCall.POSITION) : sorted;
        WindowLayout layout = new WindowLayout(window.calls(), passed(sorted), variables(window.orderBy()));
        int[] partition = input.indexesOf(window.partitionBy());
        List<RowOrder.Key> order = Ordering.of(input.layout(), window.orderBy()).keys();
        return input.map(outputsOver(sorted), cursor -> {
            WindowStream stream = new WindowStream(layout, input.layout(), partition, order, context::checkCancelled);
            return new Windower(cursor, stream, new Projection(layout.held(), input.layout()), context);
        });
    }

    private boolean usesPosition() {
        return window.calls().stream()
                .flatMap(call -> call.arguments().stream())
                .anyMatch(argument -> Exprs.contains(argument, WindowCall.POSITION::equals));
    }

    private List<Variable> passed(Parts input) {
        return input.layout().stream().filter(wanted::contains).distinct().toList();
    }

    private List<Variable> outputsOver(Parts input) {
        return Stream.concat(passed(input).stream(), window.calls().stream().map(WindowCall::result))
                .toList();
    }

    /** Rows that come in order need not bring the columns that only break ties. */
    private Set<Variable> streamedColumns() {
        return Plans.needs(
                new Plan.Window(window.input(), window.partitionBy(), window.orderBy(), List.of(), window.calls()),
                wanted);
    }

    private Parts sorted(Parts input) {
        List<SortKey> keys = sortKeys();
        return keys.isEmpty() ? input : Sorter.each(input, keys, () -> new Sorter.Wanted(Long.MAX_VALUE), context);
    }

    private List<SortKey> sortKeys() {
        return Stream.concat(window.partitionBy().stream().map(SortKey::ascending), window.fullOrder().stream())
                .toList();
    }

    private Parts shortlisted(Parts input) {
        if (!isShortlisted()) {
            return input;
        }
        List<DataType> types = Exprs.types(input.layout());
        int[] partition = input.indexesOf(window.partitionBy());
        List<RowOrder.Key> keys = Ordering.of(input.layout(), contestedKeys()).keys();
        int limit = (int) Math.max(1, window.rankLimit());
        return input.map(
                input.layout(),
                cursor -> new Shortlist(cursor, types, new Contenders(types, partition, keys, limit), context));
    }

    private boolean isShortlisted() {
        return window.rankLimit() <= LONGEST_SHORTLIST && !contestedKeys().isEmpty();
    }

    /** The leading keys by which rows past the rank limit can be told before a sort, if no call needs those rows. */
    private List<SortKey> contestedKeys() {
        List<WindowOperation> operations =
                window.calls().stream().map(WindowCall::operation).toList();
        if (!Set.<WindowOperation>of(Ranking.ROW_NUMBER, Ranking.RANK).containsAll(operations)) {
            return List.of();
        }
        boolean ranksTies = operations.contains(Ranking.RANK);
        return (ranksTies ? window.orderBy() : window.fullOrder())
                .stream()
                        .takeWhile(key -> key.variable().type().form() == DataType.Form.LONG
                                || key.variable().type().form() == DataType.Form.DOUBLE)
                        .toList();
    }

    private static List<Variable> variables(List<SortKey> keys) {
        return keys.stream().map(SortKey::variable).toList();
    }
}
