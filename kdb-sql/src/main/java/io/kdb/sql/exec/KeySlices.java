package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.plan.KeyedScans;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.KeyScan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a plan over one table into ranges of the table's key. A step that groups or joins by that key can finish each
 * range on its own: it has nothing to merge, and holds so little at a time that it stays near the processor.
 *
 * @param shares together they have every row of the scan
 */
record KeySlices(Plan.Scan scan, List<KeyScan.Share> shares) {
    /** Each slice opens every segment, so there are no more than leave it about a block of each. */
    private static final int MOST_SLICES = 128;

    /** Keys with fewer rows than this in a partition are read much faster together than each on its own. */
    private static final int LEAST_RUN_ROWS = 64;

    /** The codes of symbols are consecutive, so a slice reads thin ones as one stretch. It should have this many rows. */
    private static final int LEAST_STRETCH_ROWS = 512;

    /** The scan by whose key a column of a plan goes, if the plan reads nothing else. */
    static Plan.@Nullable Scan onlyScan(Plan plan, Expr column) {
        for (Plan step = plan;
                !(step instanceof Plan.Scan);
                step = Plans.inputs(step).getFirst()) {
            if (Plans.inputs(step).size() != 1) {
                return null;
            }
        }
        List<Plan.Scan> scans = KeyedScans.under(plan, column);
        return scans.isEmpty() || scans.getFirst().latestPerKey() ? null : scans.getFirst();
    }

    /** Null unless the scan has enough rows, spread over enough keys, to share among threads. */
    static @Nullable KeySlices of(Plan.Scan scan) {
        if (!RuleSwitches.KEY_SPLIT.isOn()
                || Executor.estimateRowsRead(scan) < TimeSlices.ENOUGH_PARTS * TimeSlices.LEAST_ROWS) {
            return null;
        }
        ScanBounds bounds = ScanBounds.of(scan);
        ScanSpec spec = new ScanSpec(new int[0], bounds.from(), bounds.to(), bounds.keys(), List.of());
        if (!(KeyScan.of(scan.table(), spec, KeyScan.Order.ANY) instanceof KeyScan keys)) {
            return null;
        }
        KeySlices slices = new KeySlices(scan, keys.shares(MOST_SLICES));
        long rows = slices.shares.stream().mapToLong(KeyScan.Share::rows).sum();
        long keyCount = slices.shares.stream()
                .mapToLong(share -> share.keys().values().length)
                .sum();
        long partitionRows = rows / Math.max(1, bounds.partitions(scan.table()).size());
        if (partitionRows < LEAST_RUN_ROWS * keyCount) {
            if (!isKeyedBySymbol(scan)) {
                return null;
            }
            slices = new KeySlices(scan, keys.shares(Math.clamp(partitionRows / LEAST_STRETCH_ROWS, 1, MOST_SLICES)));
        }
        return 2 * slices.mostRows() < rows ? slices : null;
    }

    private static boolean isKeyedBySymbol(Plan.Scan scan) {
        return scan.table().definition().layout().isSymbol(scan.table().schema().keyColumn());
    }

    long mostRows() {
        return shares.stream().mapToLong(KeyScan.Share::rows).max().orElse(0);
    }

    /** One part for each slice, which the planner makes from the slice's values of the key and its number of rows. */
    Parts parts(BiFunction<Set<@Nullable Object>, Long, Parts> planner) {
        IntFunction<Parts> ofShare =
                i -> planner.apply(valuesOf(shares.get(i).keys()), shares.get(i).rows());
        return new Parts(
                ofShare.apply(0).layout(), shares.size(), i -> ofShare.apply(i).open(0));
    }

    private Set<@Nullable Object> valuesOf(KeyFilter keys) {
        boolean isSymbol = isKeyedBySymbol(scan);
        Set<@Nullable Object> values = new HashSet<>();
        for (long key : keys.values()) {
            values.add(isSymbol ? scan.table().symbols(keys.column()).text((int) key) : Long.valueOf(key));
        }
        return values;
    }
}
