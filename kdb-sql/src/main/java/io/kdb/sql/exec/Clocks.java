package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.time.Buckets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows which columns of a plan follow the time of a scanned table. A scan's parts are slices of that time, so rows
 * that agree on such a column are all in one part, and the parts come in its order. A step that groups or sorts by it
 * can then finish each part on its own.
 */
final class Clocks {
    private final IdentityHashMap<Plan.Scan, TimeSlices> slices = new IdentityHashMap<>();
    private final IdentityHashMap<Plan.Join, Optional<SlicedJoin>> slicedJoins = new IdentityHashMap<>();
    private final boolean splits = RuleSwitches.TIME_SPLIT.isOn();
    private final long mostHeldRows;

    /** @param mostHeldRows how many rows a join may read for its held side before that is sliced too */
    Clocks(long mostHeldRows) {
        this.mostHeldRows = mostHeldRows;
    }

    /**
     * A column's way down to the scan: the buckets that it passes, whose starts are the only places to cut.
     *
     * @param slices absent if it leads to several scans, one after another in time
     */
    record Trace(@Nullable TimeSlices slices, List<Buckets> alignment) {
        Trace alignedTo(List<Buckets> more) {
            List<Buckets> all = new ArrayList<>(alignment);
            all.addAll(more);
            return new Trace(slices, all);
        }
    }

    TimeSlices slicesOf(Plan.Scan scan) {
        return slices.computeIfAbsent(scan, _ -> new TimeSlices(scan.table(), ScanBounds.of(scan)));
    }

    @Nullable
    SlicedJoin sliced(Plan.Join join) {
        if (!slicedJoins.containsKey(join)) {
            slicedJoins.put(join, Optional.ofNullable(SlicedJoin.of(join, this, mostHeldRows)));
        }
        return Objects.requireNonNull(slicedJoins.get(join)).orElse(null);
    }

    /** The length of the longest bucket that a step of a plan groups by, or 0 if none does. */
    static long longestBucketNanos(Plan plan) {
        long longest = 0;
        for (Assignment key : plan instanceof Plan.Aggregate aggregate ? aggregate.keys() : List.<Assignment>of()) {
            if (key.value() instanceof Expr.Bucket bucket) {
                longest = Math.max(longest, bucket.buckets().typicalNanos());
            }
        }
        return Plans.inputs(plan).stream().mapToLong(Clocks::longestBucketNanos).reduce(longest, Math::max);
    }

    /** How an expression over a plan's outputs follows a table's time, or {@code null} if it does not. */
    @Nullable
    Trace trace(Plan plan, Expr expr) {
        if (expr instanceof Expr.Bucket(Expr time, Buckets buckets)) {
            Trace trace = trace(plan, time);
            return trace != null && (trace.slices == null || trace.slices.canAlignTo(buckets))
                    ? trace.alignedTo(List.of(buckets))
                    : null;
        }
        if (!splits || !(expr instanceof Variable)) {
            return null;
        }
        return switch (plan) {
            case Plan.Scan scan ->
                expr == scan.variableOf(scan.table().schema().clockColumn())
                        ? new Trace(slicesOf(scan), List.of())
                        : null;
            case Plan.Filter filter -> trace(filter.input(), expr);
            case Plan.Window window ->
                window.lookBack() != null || traceAny(window.input(), window.partitionBy()) == null
                        ? null
                        : trace(window.input(), expr);
            case Plan.Boundary boundary -> trace(boundary.input(), expr);
            case Plan.Join join -> traceThrough(join, expr);
            case Plan.TimeJoin join -> join.left().outputs().contains(expr) ? trace(join.left(), expr) : null;
            case Plan.Fill _, Plan.FirstObservation _ -> null;
            case Plan.Project project -> traceThrough(project.assignments(), project.input(), expr);
            case Plan.Aggregate aggregate -> traceThrough(aggregate.keys(), aggregate.input(), expr);
            case Plan.Union union -> expr.equals(union.time()) ? new Trace(null, List.of()) : null;
            case Plan.Series _ -> null;
            case Plan.Numbering numbering -> trace(numbering.input(), expr);
            case Plan.Sort sort -> keepsParts(sort) ? trace(sort.input(), expr) : null;
            case Plan.Rows _, Plan.Latest _, Plan.Limit _ -> null;
        };
    }

    /** A side that may be filled with NULLs has no trace. */
    private @Nullable Trace traceThrough(Plan.Join join, Expr column) {
        if (join.probing().outputs().contains(column)) {
            return join.keepsHeld() ? null : trace(join.probing(), column);
        }
        return !join.keepsProbing()
                        && sliced(join) instanceof SlicedJoin sliced
                        && sliced.heldTime().equals(column)
                ? sliced.trace()
                : null;
    }

    /** A sort that begins with the time sorts each part on its own, and leaves them in order unless it descends. */
    private boolean keepsParts(Plan.Sort sort) {
        return !sort.keys().isEmpty()
                && !sort.keys().getFirst().descending()
                && trace(sort.input(), sort.keys().getFirst().variable()) != null;
    }

    /** The trace of the first of several expressions that has one. */
    @Nullable
    Trace traceAny(Plan plan, List<? extends Expr> exprs) {
        for (Expr expr : exprs) {
            if (trace(plan, expr) instanceof Trace trace) {
                return trace;
            }
        }
        return null;
    }

    private @Nullable Trace traceThrough(List<Assignment> assignments, Plan input, Expr target) {
        for (Assignment assignment : assignments) {
            if (assignment.target() == target) {
                return trace(input, assignment.value());
            }
        }
        return null;
    }
}
