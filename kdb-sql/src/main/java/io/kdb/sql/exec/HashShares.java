package io.kdb.sql.exec;

import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shares out the keys of a large hash table by their hashes. Each share reads the whole input and keeps just its own
 * rows, so the shares build their tables in parallel, have nothing to merge, and need not all fit in memory at once. It
 * repays only an input that is little more than a scan.
 */
record HashShares(int count) {
    /** Fewer rows than this make a table that one thread builds about as fast. */
    static final long LEAST_ROWS = 1 << 20;

    /** From this many groups, merging those of each part costs more than the further scans. */
    private static final long MANY_GROUPS = 1 << 18;

    private static final int MOST_SHARES = 64;
    private static final int SAMPLE_ROWS = 1 << 16;

    static boolean suits(Plan input) {
        return RuleSwitches.HASH_SHARES.isOn()
                && Executor.isQuickToRepeat(input)
                && Executor.estimateRowsRead(input) >= LEAST_ROWS;
    }

    /** Enough shares for several to fit in memory, where they hold so many entries in all. */
    static HashShares of(long entries, long entriesThatFit) {
        return new HashShares(Math.clamp(Math.ceilDiv(entries, entriesThatFit), TimeSlices.ENOUGH_PARTS, MOST_SHARES));
    }

    /** The shares for a grouping, or {@code null} if the first of its rows suggest that it has few groups. */
    static @Nullable HashShares ofGroups(Parts input, List<Expr> keys, long rows, long groupsThatFit) {
        Projection values = new Projection(keys, input.layout());
        Grouper groups = new Grouper(Exprs.types(keys), 0);
        long seen = 0;
        try (BatchCursor cursor = input.inRuns(1).open(0)) {
            for (Batch batch = cursor.next(); batch != null && seen < SAMPLE_ROWS; batch = cursor.next()) {
                groups.group(values.evaluate(batch), batch.size());
                seen += batch.size();
            }
        }
        // Of n rows drawn from g equally likely groups, about n * n / 2g repeat an earlier one.
        long expected = Math.min(rows, seen * seen / (2 * (seen - groups.size()) + 1));
        return seen >= SAMPLE_ROWS && expected >= MANY_GROUPS ? of(expected, groupsThatFit) : null;
    }

    /** Those of some keys that have a hash. Equal decimals and intervals need not be equal objects. */
    static List<Expr> hashable(List<Expr> keys) {
        return keys.stream()
                .filter(key -> key.type().form() != DataType.Form.OBJECT)
                .toList();
    }

    /** What a grouping's rows can be shared out by: its keys, or the one value of which it counts the distinct ones. */
    static List<Expr> keysOf(Plan.Aggregate plan) {
        List<Expr> keys = candidateKeys(plan);
        // A row's share is found apart from its group, so both must see the same value.
        return keys.isEmpty() || Plans.isVolatile(plan) ? List.of() : keys;
    }

    private static List<Expr> candidateKeys(Plan.Aggregate plan) {
        if (plan.step() == Plan.Aggregate.Step.WHOLE
                && plan.keys().isEmpty()
                && plan.calls().size() == 1
                && plan.calls().getFirst() instanceof AggregateCall call
                && call.aggregation().name().equals("count_distinct")
                && call.filter().equals(Literal.TRUE)) {
            return hashable(call.arguments());
        }
        List<Expr> keys = hashable(Assignment.values(plan.keys()));
        boolean isOneSymbol = keys.size() == 1 && keys.getFirst().type().equals(DataType.SYMBOL);
        return isOneSymbol ? List.of() : keys;
    }

    /** Adds up the distinct counts that a grouping without keys has made of each share. */
    static Plan.Aggregate sumOfCounts(Plan.Aggregate shares) {
        Variable count = shares.calls().getFirst().result();
        AggregateCall sum = new AggregateCall(count, BasicAggregates.COUNT, List.of(), Literal.TRUE, List.of(count));
        return new Plan.Aggregate(shares, List.of(), List.of(sum), Plan.Aggregate.Step.FINAL);
    }

    /** One part for each share. */
    Parts parts(IntFunction<Parts> ofShare) {
        return new Parts(
                ofShare.apply(0).layout(), count, share -> ofShare.apply(share).open(0));
    }

    /** The rows of one share, as one part. */
    Parts rows(Parts input, List<Expr> keys, int share, Set<Variable> wanted) {
        Expr isOwn = new Expr.Call(new Membership(share, count), keys, DataType.BOOLEAN);
        return RowSteps.filter(input.inRuns(1), isOwn, wanted);
    }

    /** Whether its arguments, as a key, belong to a share. */
    private record Membership(int share, int shares) implements Operation {
        /** Not the multiplier of the hash tables, or a share's keys would crowd into some of their slots. */
        private static final long MIX = 0xD6E8FEB86659FD93L;

        @Override
        public String name() {
            return "in_share";
        }

        @Override
        public Kernel newKernel(Expr.Call call) {
            VectorBuffer result = new VectorBuffer();
            VectorBuffer scratch = new VectorBuffer();
            return (arguments, size) -> {
                long[] hashes = result.longs(size);
                Arrays.fill(hashes, 0, size, 0);
                for (Vector argument : arguments) {
                    long[] words = wordsOf(argument.flat(size), size, scratch);
                    for (int row = 0; row < size; row++) {
                        long mixed = (hashes[row] ^ words[row]) * MIX;
                        hashes[row] = mixed ^ mixed >>> Integer.SIZE;
                    }
                }
                for (int row = 0; row < size; row++) {
                    long own = (((hashes[row] * MIX) >>> Integer.SIZE) * shares) >>> Integer.SIZE;
                    hashes[row] = ((own ^ share) - 1) >>> (Long.SIZE - 1);
                }
                return new LongVector(hashes);
            };
        }

        /** Longs that are equal where the values are, in whatever form those come. */
        private static long[] wordsOf(FlatVector values, int size, VectorBuffer into) {
            long[] words = into.longs(size);
            if (values instanceof LongVector || values instanceof DoubleVector) {
                LongVector numbers = Values.ordered(values, size, into);
                if (numbers.nulls() == null) {
                    return numbers.values();
                }
                for (int row = 0; row < size; row++) {
                    words[row] = numbers.isNull(row) ? 0 : numbers.values()[row];
                }
            } else {
                for (int row = 0; row < size; row++) {
                    words[row] = Objects.hashCode(values.get(row));
                }
            }
            return words;
        }
    }
}
