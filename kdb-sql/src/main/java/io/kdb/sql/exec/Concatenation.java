package io.kdb.sql.exec;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.BatchCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;

/** UNION ALL: the parts of all inputs, one after another. */
final class Concatenation {
    private Concatenation() {}

    static Parts of(Plan.Union union, Set<Variable> wanted, Function<Plan, Parts> planner) {
        List<Variable> layout =
                union.outputs().stream().filter(wanted::contains).toList();
        List<Supplier<BatchCursor>> openers = new ArrayList<>();
        for (Plan input : union.inputs()) {
            Parts parts = RowSteps.project(planner.apply(input), Assignment.identity(layout));
            IntStream.range(0, parts.count()).forEach(part -> openers.add(() -> parts.open(part)));
        }
        return new Parts(layout, openers.size(), part -> openers.get(part).get());
    }

    /** The same, but each input's first part goes on from the last of the one before, since a bucket may span the two. */
    static Parts seamless(Plan.Union union, Set<Variable> wanted, Function<Plan, Parts> planner) {
        IntArrayList counts = new IntArrayList();
        Parts all = of(union, wanted, input -> {
            Parts parts = planner.apply(input);
            counts.addInt(parts.count());
            return parts;
        });
        IntArrayList cuts = new IntArrayList();
        cuts.addInt(0);
        int first = 0;
        for (int count : counts) {
            IntStream.range(first + 1, first + count).forEach(cuts::addInt);
            first += count;
        }
        cuts.addInt(all.count());
        return new Parts(
                all.layout(), cuts.size() - 1, part -> new Chain(all, cuts.getInt(part), cuts.getInt(part + 1)));
    }
}
