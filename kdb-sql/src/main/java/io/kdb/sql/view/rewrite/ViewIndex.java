package io.kdb.sql.view.rewrite;

import io.kdb.sql.view.definition.StoredQuery;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers the {@link Contents} of a database's views, so that each is bound once. Any thread may use it. */
public final class ViewIndex {
    private final Map<Place, Entry> entries = new ConcurrentHashMap<>();

    /** A view as seen from a table that it follows from, or that table itself. */
    private record Place(int table, int view) {}

    /** @param grounds all that the contents were found from */
    private record Entry(List<Object> grounds, Optional<Contents> contents) {}

    /** The views that hold rows or groups of a table, at any distance. */
    List<Candidate> candidates(Table table, Snapshot snapshot) {
        List<Candidate> found = new ArrayList<>();
        if (!StoredQuery.followersOf(table, snapshot).isEmpty()) {
            Contents own = remembered(
                            new Place(table.id(), table.id()),
                            List.of(table.schema()),
                            snapshot,
                            () -> Contents.of(table))
                    .orElseThrow();
            addFollowers(table, own, null, snapshot, found);
        }
        return found;
    }

    private void addFollowers(
            Table table, Contents read, @Nullable Candidate input, Snapshot snapshot, List<Candidate> found) {
        for (Table view : StoredQuery.followersOf(input == null ? table : input.view(), snapshot)) {
            remembered(
                            new Place(table.id(), view.id()),
                            List.of(view.schema(), read, snapshot.properties()),
                            snapshot,
                            () -> StoredQuery.of(view, snapshot) instanceof StoredQuery query
                                    ? ContentsFinder.find(query, view.schema(), read)
                                    : null)
                    .ifPresent(contents -> {
                        found.add(new Candidate(view, contents, input));
                        addFollowers(table, contents, found.getLast(), snapshot, found);
                    });
        }
    }

    private Optional<Contents> remembered(
            Place place, List<Object> grounds, Snapshot snapshot, Supplier<@Nullable Contents> find) {
        Entry entry = entries.get(place);
        if (entry == null || !entry.grounds.equals(grounds)) {
            entries.keySet().removeIf(other -> snapshot.table(other.view) == null);
            entry = new Entry(grounds, Optional.ofNullable(find.get()));
            entries.put(place, entry);
        }
        return entry.contents;
    }
}
