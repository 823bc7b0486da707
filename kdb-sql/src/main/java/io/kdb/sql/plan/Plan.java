package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.window.WindowCall;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation, as a tree of steps. Its rows have no order unless a {@link Sort} gives them one; filters, projections,
 * limits and numbering keep the order of their input.
 */
public sealed interface Plan {
    /** The columns of each batch, in order. */
    List<Variable> outputs();

    /**
     * Reads a table.
     *
     * @param columns for each output, the index of a column of the table or {@link ScanSpec#ARRIVAL}
     * @param conditions what every row must satisfy; the scan uses them to skip what it can
     * @param latestPerKey whether it may leave out rows that are not the last of their key
     */
    record Scan(Table table, List<Variable> outputs, List<Integer> columns, List<Expr> conditions, boolean latestPerKey)
            implements Plan {
        public Scan(Table table, List<Variable> outputs, List<Integer> columns) {
            this(table, outputs, columns, List.of(), false);
        }

        /** A scan of all the table's columns, then the arrival number. */
        public static Scan of(Table table) {
            List<Variable> outputs = new ArrayList<>();
            List<Integer> columns = new ArrayList<>();
            for (ColumnSchema column : table.schema().columns()) {
                columns.add(outputs.size());
                outputs.add(new Variable(column.name(), column.type()));
            }
            columns.add(ScanSpec.ARRIVAL);
            outputs.add(new Variable("$arrival", DataType.LONG));
            return new Scan(table, outputs, columns);
        }

        /** The output that reads a column of the table, if there is one. */
        public @Nullable Variable variableOf(int column) {
            int index = columns.indexOf(column);
            return index < 0 ? null : outputs.get(index);
        }
    }

    /** Rows that come from elsewhere than a table: constants, a table function, the rows of a commit. */
    record Rows(String description, List<Variable> outputs, Supplier<BatchCursor> rows) implements Plan {}

    record Filter(Plan input, Expr condition) implements Plan {
        @Override
        public List<Variable> outputs() {
            return input.outputs();
        }
    }

    /** Computes its outputs and nothing else. A column that passes through is assigned to itself. */
    record Project(Plan input, List<Assignment> assignments) implements Plan {
        @Override
        public List<Variable> outputs() {
            return Assignment.targets(assignments);
        }
    }

    /** One row for each distinct key, or just one without keys. The outputs are the keys, then the calls'. */
    record Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls, Step step) implements Plan {
        /** Aggregation can be split in two, with the aggregates' states as columns in between. */
        public enum Step {
            /** From rows to results. */
            WHOLE,
            /** From rows to states. */
            PARTIAL,
            /** From states to states. */
            MERGE,
            /** From states to results. */
            FINAL;

            public boolean readsStates() {
                return this == MERGE || this == FINAL;
            }

            public boolean writesStates() {
                return this == PARTIAL || this == MERGE;
            }
        }

        public Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls) {
            this(input, keys, calls, Step.WHOLE);
        }

        public Aggregate withCalls(List<AggregateCall> others) {
            return new Aggregate(input, keys, others, step);
        }

        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>(Assignment.targets(keys));
            calls.forEach(call -> outputs.addAll(step.writesStates() ? call.state() : List.of(call.result())));
            return outputs;
        }
    }

    /**
     * The pairs of a left and a right row that satisfy all the conditions, and the unmatched rows that the kind keeps.
     *
     * @param holdsLeft whether the left side is the one kept in memory, while the other probes it
     */
    record Join(JoinKind kind, Plan left, Plan right, List<Expr> conditions, boolean holdsLeft) implements Plan {
        public Join(JoinKind kind, Plan left, Plan right, List<Expr> conditions) {
            this(kind, left, right, conditions, false);
        }

        public Plan held() {
            return holdsLeft ? left : right;
        }

        public Plan probing() {
            return holdsLeft ? right : left;
        }

        public boolean keepsHeld() {
            return holdsLeft ? kind.keepsLeft() : kind.keepsRight();
        }

        public boolean keepsProbing() {
            return holdsLeft ? kind.keepsRight() : kind.keepsLeft();
        }

        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>();
            collectOutputs(this, outputs);
            return outputs;
        }

        private static void collectOutputs(Plan side, List<Variable> into) {
            if (side instanceof Join join) {
                collectOutputs(join.left, into);
                collectOutputs(join.right, into);
            } else {
                into.addAll(side.outputs());
            }
        }
    }

    /** For each distinct key, the row with the greatest time, and among those the greatest sequence number. */
    record Latest(Plan input, List<Variable> keys, Variable time, Variable sequence) implements Plan {
        @Override
        public List<Variable> outputs() {
            return input.outputs();
        }
    }

    /** Each left row, in the order of the left input, with the columns of its match in time, or NULLs if it has none. */
    record TimeJoin(Plan left, Plan right, TimeMatch match) implements Plan {
        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>(left.outputs());
            outputs.addAll(match.added(right));
            return outputs;
        }
    }

    /** The groups of a SAMPLE BY, and a row for each bucket and key that has none. */
    record Fill(Plan input, Gaps gaps) implements Plan {
        @Override
        public List<Variable> outputs() {
            return gaps.outputs();
        }
    }

    /** Adds the start of each row's bucket, where {@code buckets} gives the buckets from the earliest time of all rows. */
    record FirstObservation(Plan input, Variable time, Variable bucket, LongFunction<Buckets> buckets) implements Plan {
        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>(input.outputs());
            outputs.add(bucket);
            return outputs;
        }
    }

    /**
     * Adds a column for each call, computed over the rows that share the row's partition. It does not keep the order of
     * its input.
     *
     * @param orderBy the window's ORDER BY; rows that tie in it are peers
     * @param ties the rows' own order, which decides among peers
     * @param rankLimit rows whose rank is above it may be left out; {@link Long#MAX_VALUE} for none
     * @param lookBack the rows before the input, if that is only a range of the partitions' time
     */
    record Window(
            Plan input,
            List<Variable> partitionBy,
            List<SortKey> orderBy,
            List<SortKey> ties,
            List<WindowCall> calls,
            long rankLimit,
            @Nullable LookBack lookBack)
            implements Plan {
        public Window(
                Plan input,
                List<Variable> partitionBy,
                List<SortKey> orderBy,
                List<SortKey> ties,
                List<WindowCall> calls) {
            this(input, partitionBy, orderBy, ties, calls, Long.MAX_VALUE, null);
        }

        public Window withInput(Plan other) {
            return new Window(other, partitionBy, orderBy, ties, calls, rankLimit, lookBack);
        }

        public Window withCalls(List<WindowCall> others) {
            return new Window(input, partitionBy, orderBy, ties, others, rankLimit, lookBack);
        }

        public Window withRankLimit(long limit) {
            return new Window(input, partitionBy, orderBy, ties, calls, limit, lookBack);
        }

        public Window withLookBack(LookBack earlier) {
            return new Window(input, partitionBy, orderBy, ties, calls, rankLimit, earlier);
        }

        /** The order of the rows within a partition. */
        public List<SortKey> fullOrder() {
            return Stream.concat(orderBy.stream(), ties.stream()).toList();
        }

        /** The columns of the input that the keys and the calls read. */
        public List<Variable> reads() {
            List<Variable> columns = new ArrayList<>(partitionBy);
            fullOrder().forEach(key -> columns.add(key.variable()));
            calls.forEach(call -> columns.addAll(call.reads()));
            return columns;
        }

        @Override
        public List<Variable> outputs() {
            return Stream.concat(input.outputs().stream(), calls.stream().map(WindowCall::result))
                    .toList();
        }
    }

    /** Orders the rows. Ties keep the order in which the input gives them, which is the same on every run. */
    record Sort(Plan input, List<SortKey> keys) implements Plan {
        @Override
        public List<Variable> outputs() {
            return input.outputs();
        }
    }

    /** Skips {@code offset} rows and keeps up to {@code count}, which is {@link Long#MAX_VALUE} for all. */
    record Limit(Plan input, long offset, long count) implements Plan {
        @Override
        public List<Variable> outputs() {
            return input.outputs();
        }
    }

    /** Adds a LONG column that rises, with gaps, in the order of the input. */
    record Numbering(Plan input, Variable sequence) implements Plan {
        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>(input.outputs());
            outputs.add(sequence);
            return outputs;
        }
    }

    /**
     * The edge of a subquery or a view. It computes nothing: it lets EXPLAIN say what the rules did to which one.
     *
     * @param label such as {@code subquery d} or {@code view daily}
     * @param notes what the rules did, one phrase each
     */
    record Boundary(Plan input, String label, List<String> notes) implements Plan {
        public Boundary noting(String note) {
            List<String> all = new ArrayList<>(notes);
            all.add(note);
            return new Boundary(input, label, all);
        }

        @Override
        public List<Variable> outputs() {
            return input.outputs();
        }
    }

    /**
     * The rows of each input in turn. The inputs give their columns as the same variables.
     *
     * @param time a column without NULLs in which no row is before any row of an earlier input, if there is one
     */
    record Union(List<Plan> inputs, @Nullable Variable time) implements Plan {
        public Union(List<Plan> inputs) {
            this(inputs, null);
        }

        @Override
        public List<Variable> outputs() {
            List<Variable> shared = new ArrayList<>(inputs.getFirst().outputs());
            inputs.subList(1, inputs.size()).forEach(input -> shared.retainAll(input.outputs()));
            return shared;
        }
    }

    /**
     * Each row of the input with the values of the runs side by side, in order. A run that ends early is NULL from then on.
     *
     * @param ordinal counts from 1 for each row of the input
     */
    record Series(Plan input, List<Run> runs, @Nullable Variable ordinal, ZoneId zone) implements Plan {
        /** The values from {@code start} to {@code stop}; none if a bound is NULL. */
        public record Run(Variable value, Expr start, Expr stop, Expr step) {
            public Run(Variable value, Expr start, Expr stop) {
                this(value, start, stop, new Literal(1L, value.type()));
            }

            Run map(UnaryOperator<Expr> change) {
                return new Run(value, change.apply(start), change.apply(stop), change.apply(step));
            }
        }

        @Override
        public List<Variable> outputs() {
            List<Variable> outputs = new ArrayList<>(input.outputs());
            runs.forEach(run -> outputs.add(run.value()));
            if (ordinal != null) {
                outputs.add(ordinal);
            }
            return outputs;
        }
    }
}
