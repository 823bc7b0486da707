package io.kdb.sql.view.definition;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view and the views that lead to it, in one catalog. A commit is in the view once none of them has it pending.
 *
 * @param links each after its sources, so the view is the last
 */
public record ViewChain(List<Table> links) {
    public static ViewChain of(Catalog catalog, Table view) {
        return new ViewChain(linksOf(catalog, List.of(view)));
    }

    /** The links of the chains of several views, each once and after its sources. */
    public static List<Table> linksOf(Catalog catalog, List<Table> views) {
        return catalog.chainOf(views, _ -> true);
    }

    public Table view() {
        return links.getLast();
    }

    public List<Table> upstream() {
        return links.subList(0, links.size() - 1);
    }

    /** Whether the view reads another view and something else too, which may stand at different commits. */
    public boolean canMixCommits() {
        return links.size() > 1 && view().sources().size() > 1;
    }

    /** Whether they do. */
    public boolean wouldMixCommits() {
        return canMixCommits() && upstream().stream().anyMatch(link -> lacks(link, Long.MAX_VALUE));
    }

    /** After a round only a stopped view can be in the way. */
    public void requireOneCommit() {
        if (wouldMixCommits()) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "materialized view '" + view().schema().name() + "' reads its sources at one commit, but '"
                            + Objects.requireNonNull(firstLacking(Long.MAX_VALUE))
                                    .schema()
                                    .name()
                            + "' is stopped and behind; use SYSTEM START VIEW or SYSTEM REFRESH VIEW on that first");
        }
    }

    public boolean holds(long commit) {
        return firstLacking(commit) == null;
    }

    public boolean isBehind() {
        return !holds(Long.MAX_VALUE);
    }

    /** The first link that has yet to take in a commit up to this one. Its own sources hold them all. */
    public @Nullable Table firstLacking(long commit) {
        return links.stream().filter(link -> lacks(link, commit)).findFirst().orElse(null);
    }

    /** Whether a view has something pending that stems from a commit up to this one. */
    static boolean lacks(Table view, long commit) {
        return view.pendingChanges().oldest() instanceof Change oldest && oldest.commit() <= commit;
    }
}
