package io.kdb.sql.exec;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Grouping;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the arguments of the aggregates that share a FILTER, on the rows that pass it, and hands them over. */
final class Feed {
    private final Target[] targets;
    private final Vector[][] ownArguments;
    private final @Nullable RowFilter filter;
    private final Projection arguments;
    private final int[] columns;
    private final VectorBuffer[] buffers;
    private final Grouping filtered = new Grouping();
    private final @Nullable WaitingBlocks waiting;

    /** @param merging whether the arguments are states */
    record Target(Accumulator accumulator, List<? extends Expr> arguments, boolean merging) {
        void accept(Grouping grouping, Vector[] values) {
            if (merging) {
                accumulator.merge(grouping, values);
            } else {
                accumulator.add(grouping, values);
            }
        }
    }

    Feed(Expr condition, List<Target> targets, List<Variable> layout) {
        waiting = WaitingBlocks.suits(targets) ? new WaitingBlocks(targets) : null;
        this.targets = targets.toArray(new Target[0]);
        ownArguments = new Vector[targets.size()][];
        Arrays.setAll(ownArguments, i -> new Vector[targets.get(i).arguments.size()]);
        List<Expr> all = new ArrayList<>();
        targets.forEach(target -> all.addAll(target.arguments));
        Set<Variable> used = new LinkedHashSet<>();
        all.forEach(argument -> Exprs.collectVariables(argument, used));
        filter = condition.equals(Literal.TRUE) ? null : new RowFilter(condition, layout);
        arguments = new Projection(all, filter == null ? layout : List.copyOf(used));
        columns = used.stream().mapToInt(layout::indexOf).toArray();
        buffers = VectorBuffer.forColumns(filter == null ? 0 : columns.length);
    }

    void accept(Batch batch, Grouping grouping) {
        if (filter == null) {
            handOver(batch, grouping);
            return;
        }
        int count = filter.test(batch);
        if (count == batch.size()) {
            handOver(batch.project(columns), grouping);
        } else if (count > 0) {
            filtered.select(grouping, filter.rows(), count);
            handOver(filter.passed(batch.project(columns), buffers), filtered);
        }
    }

    /** Hands over the batches that still wait. It must come before the accumulators are read. */
    void flush() {
        if (waiting != null) {
            waiting.drain();
        }
    }

    /** The same, where these groups get no more rows and only their results are read. */
    void finish() {
        if (waiting != null) {
            waiting.noteNothingFollows();
        }
        flush();
    }

    private void handOver(Batch batch, Grouping grouping) {
        Vector[] values = arguments.evaluate(batch);
        if (waiting != null && waiting.offer(grouping, values)) {
            return;
        }
        flush();
        int next = 0;
        for (int i = 0; i < targets.length; i++) {
            Vector[] own = ownArguments[i];
            for (int argument = 0; argument < own.length; argument++) {
                own[argument] = values[next++];
            }
            targets[i].accept(grouping, own);
        }
    }
}
