package io.kdb.sql.exec;

import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.KeyedScans;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a join's few held rows, on their way to a scan of the probing side that is stored by that key. The join
 * reads its held side before it opens the other, so the scan can skip every other key.
 */
final class HeldKeys {
    private static final int MOST_ROWS = Batch.MAX_ROWS;

    private final int position;
    private final List<Plan.Scan> scans;

    /** Absent until the held side has been read, and if that has too many rows. */
    private volatile @Nullable Set<@Nullable Object> values;

    /** The values as each table stores them, worked out once for all parts of its scan. */
    private final Map<Table, KeyFilter> filters = Collections.synchronizedMap(new IdentityHashMap<>());

    /** Takes in the keys of the held rows. */
    final class Reader {
        private final Set<@Nullable Object> seen = new HashSet<>();
        private long rows;

        void add(Vector[] keys, int size) {
            rows += size;
            for (int row = 0; rows <= MOST_ROWS && row < size; row++) {
                seen.add(keys[position].get(row));
            }
        }

        void finish() {
            seen.remove(null);
            filters.clear();
            values = rows <= MOST_ROWS ? seen : null;
        }
    }

    private HeldKeys(int position, List<Plan.Scan> scans) {
        this.position = position;
        this.scans = scans;
    }

    /** Null if no scan could use them. */
    static @Nullable HeldKeys of(Plan.Join join) {
        if (join.keepsProbing() || !RuleSwitches.HELD_KEYS.isOn() || isLargeTable(join.held())) {
            return null;
        }
        JoinKeys keys = JoinKeys.of(join.conditions(), join.probing(), join.held());
        for (int i = 0; i < keys.first().size(); i++) {
            List<Plan.Scan> scans =
                    KeyedScans.under(join.probing(), keys.first().get(i));
            DataType held = keys.second().get(i).type();
            if (!scans.isEmpty() && (held.isText() || held.isInteger())) {
                return new HeldKeys(i, scans);
            }
        }
        return null;
    }

    private static boolean isLargeTable(Plan held) {
        return Plans.scanBelow(held) instanceof Plan.Scan scan
                && scan.conditions().isEmpty()
                && !scan.latestPerKey()
                && Executor.estimateRowsRead(scan) > MOST_ROWS;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean reaches(Plan.Scan scan) {
        return scans.stream().anyMatch(each -> each == scan);
    }

    /** The same scan, for the held keys if those are fewer than it would read. */
    ScanSpec narrow(Table table, ScanSpec spec) {
        Set<@Nullable Object> known = values;
        if (known == null) {
            return spec;
        }
        KeyFilter held = filters.computeIfAbsent(table, _ -> ScanBounds.keysAmong(table, known));
        if (spec.keys() instanceof KeyFilter own) {
            return spec.withKeys(new KeyFilter(
                    held.column(),
                    Arrays.stream(held.values()).filter(own::contains).toArray()));
        }
        boolean isEverySymbol = table.definition().layout().isSymbol(held.column())
                && held.values().length >= table.symbols(held.column()).size() - 1;
        return isEverySymbol ? spec : spec.withKeys(held);
    }
}
