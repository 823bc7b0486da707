package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.time.Period;
import io.kdb.sql.view.definition.StoredQuery;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers each scan, or grouping of a scan, from the view that leaves the fewest rows to read. For one statement.
 *
 * <pre>
 * aggregate sum(qty) by day          merge the parts by day
 *   scan ticks                 ->      union all
 *                                        aggregate sum(volume) by day
 *                                          scan hours, until 14:00
 *                                        aggregate sum(qty) by day
 *                                          scan ticks, from 14:00
 * </pre>
 *
 * @param committed the statement's snapshot without the writes of its transaction
 * @param notices is told when a view lacks a change that the grace covers
 */
public record ViewRewrite(ViewIndex index, Snapshot committed, Grace grace, Consumer<String> notices) {
    /** Each stretch of time is a part of the plan, so a view with changes all over is read for only its longest. */
    private static final int MOST_STRETCHES = 8;

    /** Estimates are rough, so a view must save this share of the rows to be preferred to its table. */
    private static final double LEAST_SAVING = 0.1;

    /** Integer keys have no dictionary to count. */
    private static final double USUAL_INTEGER_KEYS = 100;

    private record Choice(Plan plan, double rows, String view, Duration lag) {}

    /** Whether any table that a plan reads has a view. This is all that a query on other tables pays. */
    public static boolean mayServe(Plan plan, Supplier<Snapshot> committed) {
        if (plan instanceof Plan.Scan scan && mayServe(scan.table(), committed.get())) {
            return true;
        }
        Set<Subquery> subqueries = new HashSet<>();
        Plans.expressions(plan).forEach(expr -> Exprs.collectOperations(expr, Subquery.class, subqueries));
        return Stream.concat(Plans.inputs(plan).stream(), subqueries.stream().map(Subquery::plan))
                .anyMatch(input -> mayServe(input, committed));
    }

    public static boolean mayServe(Table table, Snapshot committed) {
        return !StoredQuery.followersOf(table, committed).isEmpty();
    }

    /** Takes a plan whose conditions are in its scans, and that computes nothing needless. */
    public Plan apply(Plan plan) {
        return rewrite(plan, new HashSet<>(plan.outputs()));
    }

    private Plan rewrite(Plan plan, Set<Variable> wanted) {
        if (Request.of(plan, wanted) instanceof Request request) {
            return cheapest(request) instanceof Choice choice ? announced(choice) : plan;
        }
        Set<Variable> needed = Plans.needs(plan, wanted);
        return Plans.mapInputs(plan, input -> rewrite(input, needed));
    }

    private @Nullable Choice cheapest(Request request) {
        Plan.Scan scan = request.scan();
        if (scan.latestPerKey()
                || !(committed.table(scan.table().id()) instanceof Table table)
                || !table.schema().equals(scan.table().schema())) {
            return null;
        }
        ScanBounds bounds = ScanBounds.of(scan);
        return index.candidates(table, committed).stream()
                .map(candidate -> choice(request, bounds, candidate))
                .filter(Objects::nonNull)
                .min(Comparator.comparingDouble(Choice::rows))
                .filter(choice -> choice.rows < (1 - LEAST_SAVING) * rowsRead(scan))
                .orElse(null);
    }

    private @Nullable Choice choice(Request request, ScanBounds bounds, Candidate candidate) {
        if (!(Match.of(request, candidate, bounds) instanceof Splice splice)) {
            return null;
        }
        Freshness freshness = new Freshness(committed, new Period(bounds.from(), bounds.to()), grace);
        TimeSet served = freshness.servedBy(candidate, request.scan().table()).longest(MOST_STRETCHES);
        if (served.isEmpty()) {
            return null;
        }
        List<Plan> parts =
                splice.parts(served, TimeSet.between(bounds.from(), bounds.to()).minus(served));
        double rows = parts.stream()
                .mapToDouble(part -> rowsRead(Plans.scans(part).getFirst()))
                .sum();
        return new Choice(
                splice.join().apply(parts), rows, candidate.view().schema().name(), freshness.lag());
    }

    private Plan announced(Choice choice) {
        String label = "answer from materialized view " + choice.view;
        if (!choice.lag.isZero()) {
            notices.accept("the answer is from materialized view '" + choice.view + "', which is "
                    + choice.lag.toMillis() + " ms behind (view_grace_period)");
        }
        return new Plan.Boundary(choice.plan, label, List.of());
    }

    private static double rowsRead(Plan.Scan scan) {
        Table table = scan.table();
        ScanBounds bounds = ScanBounds.of(scan);
        double rows = 0;
        for (PartitionInfo partition : bounds.partitions(table)) {
            rows += Math.max(1, bounds.expectedRows(table, partition));
        }
        return bounds.keys() instanceof KeyFilter keys
                        && !table.schema().columns().get(keys.column()).type().isText()
                ? rows * Math.min(1, keys.values().length / USUAL_INTEGER_KEYS)
                : rows;
    }
}
