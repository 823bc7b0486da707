package io.kdb.sql.rule;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The environment variables that turn a rewrite off, such as {@code KDB_NO_GROUP_BELOW_JOIN=1}. A system property of
 * the same name overrides the variable.
 */
public enum RuleSwitches {
    GROUP_SUBQUERIES,
    DROP_SORTS,
    PUSH_CONDITIONS,
    CARRY_CONDITIONS,
    RANK_LIMITS,
    LAG_ROWS,
    AFTER_WINDOWS,
    JOIN_ORDER,
    GROUP_BELOW_JOIN,
    FOLD_GROUPINGS,
    HOLD_SMALLER_SIDE,
    LATEST_PER_KEY,
    CASE_TO_FILTER,
    PACKED_SUMS,
    PRUNE_COLUMNS,
    /** Reading a join's probing side for just the keys of its few held rows. */
    HELD_KEYS,
    /** Joining by time without an index, where both sides are stored by the join's key. */
    MERGE_RUNS,
    /** Grouping, joining or sorting one range of a table's keys at a time. */
    KEY_SPLIT,
    /** Grouping or joining one share of many keys at a time, chosen by their hashes. */
    HASH_SHARES,
    /** Sorting many rows as piles, in parallel. */
    PILE_SORT,
    /** Computing a window over whole partitions as a grouping, in which each row looks its result up. */
    WINDOW_TOTALS,
    /** Finishing each slice of time on its own. */
    TIME_SPLIT,
    /** Working on several such slices at once. */
    SPLIT_LANES;

    private final String variable = "KDB_NO_" + name();
    private final @Nullable String inEnvironment = System.getenv(variable);

    /** Those that are turned off now. */
    public static Set<RuleSwitches> off() {
        Set<RuleSwitches> off = EnumSet.noneOf(RuleSwitches.class);
        for (RuleSwitches each : values()) {
            if (!each.isOn()) {
                off.add(each);
            }
        }
        return off;
    }

    public String variable() {
        return variable;
    }

    public boolean isOn() {
        String value = System.getProperty(variable, inEnvironment);
        return value == null || value.isEmpty() || value.equals("0");
    }
}
