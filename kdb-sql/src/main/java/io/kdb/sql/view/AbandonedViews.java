package io.kdb.sql.view;

import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.IntConsumer;

/**
 * The unnamed views of replacements that failed, or whose process died. No statement can drop them, so one that a full or
 * failing disk keeps from going is tried again. Any thread may use this.
 */
final class AbandonedViews {
    private final Set<Integer> ids = new ConcurrentSkipListSet<>();
    private final IntConsumer drop;

    /** Starts with those that the last process has left. */
    AbandonedViews(Catalog opened, IntConsumer drop) {
        this.drop = drop;
        opened.tables().stream()
                .filter(table -> ViewSchemas.isView(table) && ViewSchemas.isReplacement(table))
                .forEach(view -> ids.add(view.id()));
    }

    void abandon(int id) {
        ids.add(id);
        dropAll();
    }

    void dropAll() {
        try {
            for (int id : List.copyOf(ids)) {
                drop.accept(id);
                ids.remove(id);
            }
        } catch (StoreException e) {
            // The store reports its outage itself.
            if (!e.isDiskFailure()) {
                throw e;
            }
        }
    }
}
