package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.saved.Reader;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.Query;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Plans one query, and keeps its last plan for as long as planning it anew would give the same. Each run reads the
 * tables of its own snapshot. Any thread may use it.
 */
final class PlanSlot {
    /** Soft, since a short text can make a large plan: through views, parameters or folded constants. */
    private volatile @Nullable SoftReference<Kept> last;

    /** All that a plan depends on beside its text and its {@link Lookups}. */
    private record Terms(
            ZoneId zone,
            List<? extends Expr> parameters,
            @Nullable Description described,
            boolean optimizes,
            Set<RuleSwitches> rulesOff) {}

    /**
     * Its plans scan empty tables, so that they keep no rows in memory.
     *
     * @param optimized absent if the rules went by the tables' rows, or by how fresh their views were
     * @param rewritten the last plan that was made while views could answer
     */
    private record Kept(
            Terms terms,
            Lookups lookups,
            BoundQuery bound,
            @Nullable Plan optimized,
            AtomicReference<@Nullable Rewritten> rewritten) {}

    /** What the rules made of a kept plan, which holds while neither the tables nor their views change. */
    private record Rewritten(WeakReference<Catalog> catalog, Plan plan) {}

    /** The query, optimized and ready to run. */
    BoundQuery plan(Query query, @Nullable Description described, Execution execution) {
        Terms terms = new Terms(
                execution.functions().zone(),
                execution.parameters(),
                described,
                execution.options().isOn(Setting.OPTIMIZER),
                RuleSwitches.off());
        return execution
                .read(reader -> resolve(query, terms, reader, execution))
                .get();
    }

    /** Resolves the names, and leaves the rest for when the statement has settled on its snapshot. */
    private Supplier<BoundQuery> resolve(Query query, Terms terms, Reader reader, Execution execution) {
        if (last instanceof SoftReference<Kept> reference
                && reference.get() instanceof Kept kept
                && kept.terms.equals(terms)
                && kept.lookups.repeat(reader) instanceof List<Table> tables) {
            return () -> new BoundQuery(reuse(kept, tables, execution), kept.bound.names());
        }
        WatchedReader watched = new WatchedReader(reader);
        BoundQuery bound = execution.binder(watched).bind(query);
        return () -> optimizeAndKeep(bound, terms, watched, execution);
    }

    private static Plan reuse(Kept kept, List<Table> tables, Execution execution) {
        UnaryOperator<Table> current = empty -> withId(empty.id(), tables);
        if (kept.optimized != null && !ReadPlans.mayUseViews(tables, execution)) {
            return Plans.mapTables(kept.optimized, current);
        }
        Catalog catalog = execution.committed().catalog();
        boolean lasts = ReadPlans.rewritesByCatalogAlone(execution);
        if (lasts && kept.rewritten.get() instanceof Rewritten rewritten && rewritten.catalog.refersTo(catalog)) {
            return Plans.mapTables(rewritten.plan, empty -> Objects.requireNonNull(catalog.table(empty.id())));
        }
        Plan plan = ReadPlans.optimize(Plans.mapTables(kept.bound.plan(), current), execution);
        if (lasts && !Optimizer.weighsRows(kept.bound.plan())) {
            kept.rewritten.set(new Rewritten(new WeakReference<>(catalog), emptied(plan)));
        }
        return plan;
    }

    private BoundQuery optimizeAndKeep(BoundQuery bound, Terms terms, WatchedReader watched, Execution execution) {
        Plan plan = terms.described == null ? bound.plan() : terms.described.conform(bound.plan(), watched.functions());
        Plan optimized = ReadPlans.optimize(plan, execution);
        if (watched.lookups() instanceof Lookups lookups && canKeep(plan, terms)) {
            boolean varies = Optimizer.weighsRows(plan) || ReadPlans.mayUseViews(watched.tablesFound(), execution);
            last = new SoftReference<>(new Kept(
                    terms,
                    lookups,
                    new BoundQuery(emptied(plan), bound.names()),
                    varies ? null : emptied(optimized),
                    new AtomicReference<>()));
        }
        return new BoundQuery(optimized, bound.names());
    }

    /** A subquery holds on to the statement that bound it, and arrays are equal even where their digits differ. */
    private static boolean canKeep(Plan plan, Terms terms) {
        return Plans.operations(plan, Subquery.class).isEmpty()
                && terms.parameters.stream().noneMatch(value -> value.type().isArray());
    }

    private static Plan emptied(Plan plan) {
        return Plans.mapTables(plan, table -> Table.empty(table.definition(), 0));
    }

    private static Table withId(int id, List<Table> tables) {
        for (Table table : tables) {
            if (table.id() == id) {
                return table;
            }
        }
        throw new IllegalStateException("a plan reads table " + id + ", which its binder did not look up");
    }
}
