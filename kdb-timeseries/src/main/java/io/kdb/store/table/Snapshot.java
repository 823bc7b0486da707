package io.kdb.store.table;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The database as of one commit. Its files stay until it is closed, whatever is written meanwhile. */
public final class Snapshot implements AutoCloseable {
    private final Catalog catalog;
    private final Runnable unpin;
    private final AtomicBoolean closed = new AtomicBoolean();

    public Snapshot(Catalog catalog, Runnable unpin) {
        this.catalog = catalog;
        this.unpin = unpin;
    }

    public long commit() {
        return catalog.commit();
    }

    /** The table with a name, ignoring case. */
    public @Nullable Table table(String name) {
        return catalog.table(name);
    }

    public @Nullable Table table(int id) {
        return catalog.table(id);
    }

    /** In the order of their names. */
    public List<Table> tables() {
        return catalog.tablesByName();
    }

    /** The texts that the layer above keeps by name: its views. Names ignore case, and none is also a table's. */
    public Map<String, String> properties() {
        return catalog.properties();
    }

    /** For the store itself, and for whoever keeps derived tables up to date. */
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            unpin.run();
        }
    }
}
