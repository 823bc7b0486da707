package io.kdb.sql.subquery;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.group.KeyIndex;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values of a scalar or EXISTS subquery: from a {@link KeyedAnswers}, or else from a run for each binding. */
public final class Answers implements Operation {
    private final Subquery subquery;
    private final List<Expr> probes;
    private final DataType type;
    private final Host host;

    // All that follows is guarded by this object's lock. A subquery waits only for those within it, so none deadlock.
    private final Grouper bindings;
    private final VectorBuilder values;
    private final IdentityHashMap<Plan.Scan, IndexedScan> scans = new IdentityHashMap<>();

    /** For each binding, one more than the row of its value, or 0 if it has none yet. */
    private int[] slots = {};

    private long held;
    private Subquery.@Nullable Grouped untried;
    private @Nullable KeyedAnswers keyed;

    Answers(Subquery subquery, UnaryOperator<Expr> resolver, DataType type, Host host) {
        this.subquery = subquery;
        this.type = type;
        this.host = host;
        untried = subquery.grouped();
        probes = untried == null
                ? List.of()
                : untried.probes().stream().map(resolver).toList();
        bindings = new Grouper(Exprs.types(subquery.parameters()), 0);
        values = VectorBuilder.of(type);
    }

    static SqlException tooManyRows() {
        return new SqlException(
                SqlState.CARDINALITY_VIOLATION,
                "a subquery used as a value returned more than one row; add an aggregate or LIMIT 1, or use IN");
    }

    @Override
    public String name() {
        return subquery.name();
    }

    @Override
    public Kernel newKernel(Expr.Call call) {
        return new Reader();
    }

    /** One thread's way to the answers. */
    private final class Reader implements Kernel {
        private final VectorBuffer buffer = new VectorBuffer();
        private final List<Evaluator> keys = probes.stream()
                .map(probe -> Evaluators.compile(probe, subquery.parameters()))
                .toList();
        private KeyIndex.@Nullable Reader finder;

        @Override
        public Vector apply(Vector[] arguments, int size) {
            KeyedAnswers table = keyed();
            if (table == null) {
                return forEachBinding(arguments, size, buffer);
            }
            if (finder == null) {
                finder = table.finder();
            }
            Batch batch = new Batch(size, arguments);
            Vector[] wanted = keys.stream().map(key -> key.evaluate(batch)).toArray(Vector[]::new);
            return table.lookUp(
                    finder.numbersOf(wanted, size), size, row -> run(binding(arguments, row), subquery.plan()), buffer);
        }
    }

    private synchronized @Nullable KeyedAnswers keyed() {
        Subquery.Grouped grouped = untried;
        untried = null;
        if (grouped != null) {
            KeyedAnswers table = new KeyedAnswers(grouped, subquery.kind(), type);
            keyed = table.fill(host) ? table : null;
        }
        return keyed;
    }

    private synchronized Vector forEachBinding(Vector[] arguments, int size, VectorBuffer buffer) {
        int[] groups = bindings.group(arguments, size).groups();
        if (bindings.size() > slots.length) {
            slots = Arrays.copyOf(slots, 2 * bindings.size());
        }
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            if (slots[groups[row]] == 0) {
                Map<Variable, Literal> binding = binding(arguments, row);
                Plan plan = Plans.mapScans(
                        subquery.plan(),
                        scan -> scans.computeIfAbsent(scan, _ -> new IndexedScan(scan, host))
                                .rowsFor(binding));
                values.appendValue(run(binding, plan).value());
                slots[groups[row]] = values.size();
            }
            rows[row] = slots[groups[row]] - 1;
        }
        long bytes = bindings.bytes() + values.bytes() + (long) Integer.BYTES * slots.length;
        host.hold(bytes - held);
        held = bytes;
        return values.build().gather(rows, size, buffer);
    }

    private Map<Variable, Literal> binding(Vector[] arguments, int row) {
        Map<Variable, Literal> binding = new HashMap<>();
        for (int i = 0; i < arguments.length; i++) {
            Variable parameter = subquery.parameters().get(i);
            binding.put(parameter, new Literal(arguments[i].get(row), parameter.type()));
        }
        return binding;
    }

    private Literal run(Map<Variable, Literal> binding, Plan plan) {
        host.checkCancelled();
        boolean exists = subquery.kind() == Subquery.Kind.EXISTS;
        try (BatchCursor rows = host.open(new Plan.Limit(Folding.bind(plan, binding), 0, exists ? 1 : 2))) {
            Batch first = rows.next();
            if (exists) {
                return first == null ? Literal.FALSE : Literal.TRUE;
            }
            Literal value = new Literal(first == null ? null : first.column(0).get(0), type);
            if (first != null && (first.size() > 1 || rows.next() != null)) {
                throw tooManyRows();
            }
            return value;
        }
    }
}
