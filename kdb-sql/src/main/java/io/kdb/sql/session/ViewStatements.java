package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.view.refresh.Verdict;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements about views. Where a statement serves two kinds, the name decides. */
final class ViewStatements {
    private ViewStatements() {}

    static Reply run(ViewStatement statement, Execution execution) {
        if (statement instanceof ViewStatement.VerifyView verify) {
            return Contention.retry(execution, () -> verify(verify, execution));
        }
        try {
            return Contention.retry(execution, () -> {
                String message = attempt(statement, execution);
                noteHoldUp(statement, execution);
                return execution.message(message);
            });
        } finally {
            execution.engine().views().scheduled().reload();
        }
    }

    /** The columns of VERIFY. */
    static Listing differences() {
        return new Listing()
                .column("bucket", DataType.TIMESTAMP)
                .column("key", DataType.STRING)
                .column("missing_rows", DataType.LONG)
                .column("unexpected_rows", DataType.LONG);
    }

    private static Reply verify(ViewStatement.VerifyView statement, Execution execution) {
        Verdict verdict = execution.engine().views().verify(statement.view().text(), execution.query());
        execution.notice(verdict.summary());
        noteHoldUp(statement, execution);
        Listing listing = differences();
        verdict.differences()
                .forEach(each -> listing.row(each.bucket(), each.key(), each.missing(), each.unexpected()));
        return listing.reply(execution);
    }

    /** These statements promise a view that is up to date, which they cannot make it behind one that is stopped. */
    private static void noteHoldUp(ViewStatement statement, Execution execution) {
        Name view = switch (statement) {
            case ViewStatement.CreateMaterializedView create -> create.view();
            case ViewStatement.ReplaceMaterializedView replace ->
                replace.definition().view();
            case ViewStatement.RefreshView refresh -> refresh.view();
            case ViewStatement.VerifyView verify -> verify.view();
            case ViewStatement.ControlView control
            when control.action() == ViewStatement.Action.REFRESH -> control.view();
            default -> null;
        };
        if (view != null && execution.engine().views().holdUp(view.text()) instanceof String notice) {
            execution.notice(notice);
        }
    }

    private static String attempt(ViewStatement statement, Execution execution) {
        MaterializedViews views = execution.engine().views();
        SavedViews saved = execution.engine().savedViews();
        return switch (statement) {
            case ViewStatement.CreateView create -> create(create, execution);
            case ViewStatement.AlterView alter ->
                saved.define(execution.read(reader -> saved.draft(alter, reader)), "altered");
            case ViewStatement.CreateMaterializedView create ->
                define(create, execution, () -> create(create, execution));
            case ViewStatement.ReplaceMaterializedView replace ->
                define(
                        replace.definition(),
                        execution,
                        () -> views.replace(replace, execution.query(), execution::notice));
            case ViewStatement.VerifyView _ -> throw new IllegalArgumentException("VERIFY gives rows, not a message");
            case ViewStatement.SetViewTtl set -> views.setTtl(set);
            case ViewStatement.ModifyRefresh modify -> views.scheduled().modify(modify);
            case ViewStatement.RefreshView refresh ->
                find(refresh, execution) == null
                        ? views.refresh(refresh, execution.query(), execution::notice)
                        : saved.refresh(execution.read(
                                reader -> saved.prepareRefresh(refresh.view().text(), reader)));
            case ViewStatement.ControlView control -> control(control, execution);
            case ViewStatement.DropView drop -> {
                if (drop.cascade()) {
                    dropReaders(drop, execution);
                }
                yield drop(drop, execution);
            }
        };
    }

    /** A materialized view knows no session. This says so where the session would read its query in another way. */
    private static String define(
            ViewStatement.CreateMaterializedView view, Execution execution, Supplier<String> build) {
        String outcome;
        try {
            outcome = build.get();
        } catch (SqlException e) {
            if (e.state() != SqlState.UNDEFINED_FUNCTION) {
                throw e;
            }
            // This fails too unless the function is one that only a session has.
            execution.bind(binder -> binder.bind(view.query()));
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            e.position().orElse(null),
                            "a materialized view cannot call a function that describes the session or the database;"
                                    + " use a plain view")
                    .causedBy(e);
        }
        ZoneId zone = execution.functions().zone();
        if (!zone.normalized().equals(ZoneOffset.UTC)) {
            execution.notice(
                    "materialized view '" + view.view() + "' is computed in UTC, and not in the session's time zone "
                            + zone + "; a query that needs a zone must name it, as ALIGN TO CALENDAR TIME ZONE does");
        }
        return outcome;
    }

    private static String drop(ViewStatement.DropView drop, Execution execution) {
        return find(drop, execution) instanceof SavedView view
                ? execution.engine().savedViews().drop(view, drop.materialized())
                : execution.engine().views().drop(drop);
    }

    private static void dropReaders(ViewStatement.DropView drop, Execution execution) {
        ViewGraph graph;
        try (Snapshot snapshot = execution.engine().store().snapshot()) {
            graph = new ViewGraph(snapshot);
        }
        if (graph.find(drop.view().text()) instanceof ViewGraph.Node view && canDrop(drop, view.kind())) {
            dropReaders(graph, view.name(), execution);
        }
    }

    /** Drops each view before its sources, so that none is ever left without one. */
    static void dropReaders(ViewGraph graph, String source, Execution execution) {
        for (ViewGraph.Node reader : graph.downstreamOf(source)) {
            execution.control().requireNone("a CASCADE that drops views");
            boolean materialized = reader.kind() == ViewGraph.Kind.MATERIALIZED_VIEW;
            drop(new ViewStatement.DropView(Name.of(reader.name()), materialized, true, false), execution);
            execution.keepNotices(
                    List.of("the drop cascades to " + reader.kind().words() + " '" + reader.name() + "'"));
        }
        execution.engine().views().scheduled().reload();
    }

    private static boolean canDrop(ViewStatement.DropView drop, ViewGraph.Kind kind) {
        return kind == ViewGraph.Kind.CACHED_VIEW
                || kind == (drop.materialized() ? ViewGraph.Kind.MATERIALIZED_VIEW : ViewGraph.Kind.VIEW);
    }

    private static String control(ViewStatement.ControlView control, Execution execution) {
        return execution.engine().views().control(control, execution.query());
    }

    private static String create(ViewStatement.CreateView create, Execution execution) {
        SavedViews saved = execution.engine().savedViews();
        if (create.ifNotExists() && find(create, execution) instanceof SavedView old) {
            return execution.kept("view '" + old.name() + "' already exists; kept the old definition");
        }
        SavedViews.Draft draft = execution.read(reader -> saved.draft(create, reader));
        return saved.define(draft, draft.old() == null ? "created" : "replaced");
    }

    private static String create(ViewStatement.CreateMaterializedView create, Execution execution) {
        boolean exists =
                create.ifNotExists() && execution.snapshot().table(create.view().text()) != null;
        execution.startOver();
        String outcome = execution.engine().views().create(create, execution.query());
        return exists ? execution.kept(outcome) : outcome;
    }

    private static @Nullable SavedView find(ViewStatement statement, Execution execution) {
        try (Snapshot snapshot = execution.engine().store().snapshot()) {
            return SavedView.find(snapshot, statement.view().text());
        }
    }
}
