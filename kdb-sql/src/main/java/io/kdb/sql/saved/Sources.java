package io.kdb.sql.saved;

import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that a query reads, through any plain views. Its result can differ only when one of them has changed. */
public final class Sources {
    private final List<Object> versions = new ArrayList<>();
    private final List<CachedQuery> cachedViews = new ArrayList<>();
    private final boolean areKept;

    /** A materialized view is refreshed and rebuilt without a commit of its own, which shows in the last two. */
    private record TableVersion(int id, long lastCommit, long changesTaken, long rows) {}

    Sources(boolean areKept) {
        this.areKept = areKept;
    }

    /** Whether they are those of a cached view. */
    boolean areKept() {
        return areKept;
    }

    void add(Table table) {
        versions.add(new TableVersion(
                table.id(), table.lastCommit(), table.pendingChanges().taken(), table.rowCount()));
    }

    void add(SavedView view) {
        versions.add(view);
    }

    void add(CachedQuery view) {
        cachedViews.add(view);
    }

    /** A value that is equal for two bindings of a query if nothing changed in between. */
    List<Object> version(Function<CachedQuery, Object> versionOfRows) {
        return Stream.concat(versions.stream(), cachedViews.stream().map(versionOfRows))
                .toList();
    }
}
