package io.kdb.sql.session;

import io.kdb.sql.bind.Binder;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.Reader;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of views: SHOW VIEWS, {@code views()} and {@code view_dependencies()}. */
final class ViewLists {
    private ViewLists() {}

    private record Entry(
            String name,
            String query,
            String kind,
            @Nullable String refresh) {}

    static Listing showViews(Snapshot snapshot) {
        List<Entry> entries = new ArrayList<>();
        for (SavedView view : SavedView.all(snapshot)) {
            String kind = view.isCached() ? "materialized" : Binder.isRowByRow(view.query()) ? "simple" : "complex";
            entries.add(new Entry(
                    view.name(),
                    view.sql(),
                    kind,
                    view.mode() == SavedView.Mode.CACHED_ON_COMMIT ? "ON COMMIT" : null));
        }
        for (Table table : snapshot.tables()) {
            if (MaterializedViews.isView(table)) {
                entries.add(new Entry(
                        table.schema().name(),
                        MaterializedViews.query(table),
                        "materialized",
                        MaterializedViews.refreshPolicy(table)));
            }
        }
        entries.sort(Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER));
        Listing listing = new Listing();
        Stream.of("name", "query", "kind", "refresh").forEach(name -> listing.column(name, DataType.STRING));
        entries.forEach(entry -> listing.row(entry.name, entry.query, entry.kind, entry.refresh));
        return listing;
    }

    static Plan dependencies(Snapshot snapshot) {
        Listing columns = new Listing();
        Stream.of("source", "view_name", "source_kind", "view_kind")
                .forEach(name -> columns.column(name, DataType.STRING));
        return columns.column("refresh_order", DataType.LONG).plan("view_dependencies()", listing -> {
            ViewGraph graph = new ViewGraph(snapshot);
            for (ViewGraph.Node view : graph.inRefreshOrder()) {
                for (Name named : view.sources()) {
                    ViewGraph.Node source = graph.find(named.text());
                    listing.row(
                            source == null ? named.text() : source.name(),
                            view.name(),
                            source == null ? null : source.kind().words(),
                            view.kind().words(),
                            (long) graph.levelOf(view));
                }
            }
        });
    }

    /** The views are checked only when the rows are read, since one of them may call this function. */
    static Plan views(SavedViews views, Reader reader) {
        Listing columns = new Listing();
        Stream.of("view_name", "view_sql", "view_table_dir_name", "invalidation_reason", "view_status")
                .forEach(name -> columns.column(name, DataType.STRING));
        return columns.column("view_status_update_time", DataType.TIMESTAMP).plan("views()", listing -> {
            for (SavedView view : SavedView.all(reader.committed())) {
                SavedViews.Status status = views.status(view, reader);
                String word = status.fault() == null ? "valid" : "invalid";
                listing.row(view.name(), view.sql(), view.name(), status.fault(), word, status.sinceNanos());
            }
        });
    }
}
