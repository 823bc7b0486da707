package io.kdb.sql.constraint;

import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Locale;

/**
 * The names of the tables and views whose TTL waits for a lake, whether or not one is running. It goes by name, so it also
 * holds a table from the moment that it is created or replaced.
 *
 * <p>A name is held if its mark has the number of the current term. A release starts the next term.
 */
public record TtlHold(Store store) {
    /** Stands for all names. No table has it. */
    public static final String EVERY_NAME = "";

    private static final String NAMES = "lake.held";
    private static final String TERMS = "lake.term";
    private static final String CURRENT = "";
    private static final long NO_TERM = 0;

    /** Holds some more names. */
    public void add(List<String> names) {
        write(Math.max(term(), NO_TERM + 1), names);
    }

    /** Releases every name but some, which no TTL finds free in between. */
    public void keepOnly(List<String> names) {
        if (hasEverHeld() || !names.isEmpty()) {
            write(term() + 1, names);
        }
    }

    public boolean holds(Table table) {
        long term = term();
        return term != NO_TERM
                && (has(EVERY_NAME, term) || has(keyOf(table.schema().name()), term));
    }

    /** Whether a lake may have files of this database. */
    boolean hasEverHeld() {
        return term() != NO_TERM;
    }

    private void write(long term, List<String> names) {
        try (Transaction transaction = store.begin()) {
            set(transaction, new Mark(TERMS, CURRENT, term));
            names.stream().map(TtlHold::keyOf).distinct().forEach(key -> set(transaction, new Mark(NAMES, key, term)));
            transaction.commit();
        }
    }

    private long term() {
        return store.findMark(TERMS, CURRENT) instanceof Mark mark ? mark.value() : NO_TERM;
    }

    private boolean has(String key, long term) {
        return store.findMark(NAMES, key) instanceof Mark mark && mark.value() >= term;
    }

    private void set(Transaction transaction, Mark mark) {
        Mark old = store.findMark(mark.series(), mark.key());
        if (!mark.equals(old)) {
            transaction.setMark(mark, old);
        }
    }

    private static String keyOf(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
