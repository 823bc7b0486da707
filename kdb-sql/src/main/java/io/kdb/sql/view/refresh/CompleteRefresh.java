package io.kdb.sql.view.refresh;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.saved.Reader;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.view.carry.Memory;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewBinding;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.region.Region;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.commit.Transition;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;

/** One run of a view's whole query, at one moment. It reads views as a statement does, cached ones with their kept rows. */
public final class CompleteRefresh implements Reader {
    private final Snapshot sources;
    private final FunctionContext functions;
    private final Function<Plan, BatchCursor> run;
    private final CreateMaterializedView definition;
    private final GeneralQuery query;

    public CompleteRefresh(
            CreateMaterializedView definition,
            Snapshot sources,
            long nowNanos,
            SavedViews saved,
            Function<Plan, BatchCursor> run) {
        this.definition = definition;
        this.sources = sources;
        this.run = run;
        functions = new FunctionContext(ZoneOffset.UTC, nowNanos);
        query = GeneralQuery.bindComplete(
                definition, new Binder(new BindContext(saved.catalog(this), functions, List.of())));
    }

    public GeneralQuery query() {
        return query;
    }

    /** Writes the result into the view, in a transaction that the caller commits. */
    public Refresh write(Transaction transaction, Table view, boolean isFull, QueryContext context) {
        if (!query.types().equals(view.schema().types())
                || query.layout().timeColumn() != view.schema().timeColumn()) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "its query no longer gives the columns that the view has; create the view again");
        }
        Refresh refresh = new GeneralRefresh(transaction, view, query, new Memory(), run, context);
        if (isFull && refresh.hasForgettableRows()) {
            refresh.rewriteAll(List.of(Region.EVERYTHING));
            return refresh;
        }
        if (definition.options().appends()) {
            refresh.computeAnew(Region.EVERYTHING, refresh.writer::add);
        } else {
            refresh.recompute(Region.EVERYTHING);
        }
        transaction.require(merge -> {
            // Rows that its TTL has dropped meanwhile must not come back.
            if (merge.kept().table(view.id()) instanceof Table now
                    && ViewSchemas.horizon(now) != ViewSchemas.horizon(view)) {
                throw Transition.conflict(view.definition(), "dropped partitions of");
            }
        });
        return refresh;
    }

    @Override
    public Catalog tables() {
        return ViewBinding.tables(sources, functions);
    }

    @Override
    public Catalog committedTables() {
        return tables();
    }

    @Override
    public Snapshot committed() {
        return sources;
    }

    @Override
    public FunctionContext functions() {
        return functions;
    }

    @Override
    public BatchCursor open(Plan plan) {
        return run.apply(Optimizer.optimize(plan));
    }
}
