package io.kdb.store.table;

import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole database at one moment: every table, and the properties of the layer above. Immutable. */
public final class Catalog {
    public static final Catalog EMPTY =
            new Catalog(0, 1, new Table[0], new TreeMap<>(String.CASE_INSENSITIVE_ORDER), Map.of());

    private final long commit;
    private final int nextTableId;
    private final Table[] tablesById;
    private final NavigableMap<String, Integer> idsByName;
    private final Map<String, String> properties;

    private Catalog(
            long commit,
            int nextTableId,
            Table[] tablesById,
            NavigableMap<String, Integer> idsByName,
            Map<String, String> properties) {
        this.commit = commit;
        this.nextTableId = nextTableId;
        this.tablesById = tablesById;
        this.idsByName = idsByName;
        this.properties = properties;
    }

    /** The last logged commit in it. Catalogs with the same one may differ in derived tables and in layout. */
    public long commit() {
        return commit;
    }

    public @Nullable Table table(int id) {
        int index = countBefore(id);
        return index < tablesById.length && tablesById[index].id() == id ? tablesById[index] : null;
    }

    /** The table with a name, ignoring case. */
    public @Nullable Table table(String name) {
        Integer id = idsByName.get(name);
        return id == null ? null : table(id);
    }

    /** A table that is known to exist. */
    public Table require(int id) {
        return Objects.requireNonNull(table(id));
    }

    /** In the order of their ids. */
    public List<Table> tables() {
        return Collections.unmodifiableList(Arrays.asList(tablesById));
    }

    public List<Table> tablesByName() {
        return idsByName.values().stream().map(this::require).toList();
    }

    /** The tables that are derived from one directly. */
    public List<Table> derivedFrom(int id) {
        return tables().stream().filter(table -> table.sources().contains(id)).toList();
    }

    /** The tables that one leads to, directly or through others, each after its sources. */
    public List<Table> downstreamOf(Table table) {
        Set<Table> found = new LinkedHashSet<>(derivedFrom(table.id()));
        Deque<Table> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            derivedFrom(open.remove().id()).stream().filter(found::add).forEach(open::add);
        }
        Set<Table> ordered = new LinkedHashSet<>();
        found.forEach(each -> addAfterSources(each, found, ordered));
        return List.copyOf(ordered);
    }

    /**
     * Some tables and the derived tables that lead to them, each after its own sources.
     *
     * @param isFollowed whether to take in a derived source, and look behind it
     */
    public List<Table> chainOf(List<Table> ends, Predicate<Table> isFollowed) {
        List<Table> chain = new ArrayList<>();
        ends.forEach(end -> addChain(end, isFollowed, chain));
        return chain;
    }

    /** The last commit that a table holds in full: nothing from it is pending there, or on the way there. */
    public long heldBy(Table table) {
        long held = commit;
        for (Table link : chainOf(List.of(table), _ -> true)) {
            if (link.pendingChanges().oldest() instanceof Change oldest) {
                held = Math.min(held, oldest.commit() - 1);
            }
        }
        return held;
    }

    public Position positionOf(Table derived) {
        long held = commit;
        for (int id : derived.sources()) {
            Table source = require(id);
            held = source.definition().isDerived() ? Math.min(held, heldBy(source)) : held;
        }
        return new Position(commit, derived.pendingChanges().serial(), held);
    }

    /** Makes a span pending for the tables that are derived from its source. */
    public Catalog withPending(Change.Span span) {
        Catalog next = this;
        for (Table derived : derivedFrom(span.source())) {
            next = next.with(derived.withPending(derived.pendingChanges().plusSpans(List.of(span))));
        }
        return next;
    }

    /** The same catalog, fit for commits although it is not the newest: its pending lists share no array. */
    public Catalog forked() {
        Catalog next = this;
        for (Table table : tables()) {
            next = next.with(table.withPending(table.pendingChanges().plusSpans(List.of())));
        }
        return next;
    }

    /** Takes a later version of a derived table, less the pending changes that stem from later commits than this one. */
    public Catalog withLater(Table derived) {
        return withLater(derived, derived.pendingChanges().serial());
    }

    /** Takes a later version of a derived table, with only those of its pending changes that it had here. */
    public Catalog withLaterRows(Table derived) {
        return withLater(derived, require(derived.id()).pendingChanges().serial());
    }

    public Map<String, String> properties() {
        return properties;
    }

    /** Whether a property keeps tables from having this name. None stands in the way of a table without a name. */
    public boolean reserves(String name) {
        return !name.equals(TableSchema.UNNAMED) && properties.containsKey(name);
    }

    public long tailBytes() {
        long bytes = 0;
        for (Table table : tablesById) {
            bytes += table.contents().tailBytes();
        }
        return bytes;
    }

    public Stream<SegmentPart> segments() {
        return tables().stream()
                .flatMap(table -> table.contents().all().stream())
                .flatMap(partition -> partition.segments().stream());
    }

    /** More than the id of any table that there has been. */
    public int nextTableId() {
        return nextTableId;
    }

    public Catalog withNextTableId(int id) {
        return new Catalog(commit, id, tablesById, idsByName, properties);
    }

    public Catalog at(long newCommit) {
        return new Catalog(newCommit, nextTableId, tablesById, idsByName, properties);
    }

    /** Adds a table, or replaces its earlier version of the same name. */
    public Catalog with(Table table) {
        int index = countBefore(table.id());
        if (table(table.id()) != null) {
            Table[] tables = tablesById.clone();
            tables[index] = table;
            return new Catalog(commit, nextTableId, tables, idsByName, properties);
        }
        List<Table> tables = new ArrayList<>(tables());
        tables.add(index, table);
        NavigableMap<String, Integer> names = new TreeMap<>(idsByName);
        if (!table.schema().name().equals(TableSchema.UNNAMED)) {
            names.put(table.schema().name(), table.id());
        }
        return new Catalog(
                commit, Math.max(nextTableId, table.id() + 1), tables.toArray(new Table[0]), names, properties);
    }

    public Catalog without(int id) {
        NavigableMap<String, Integer> names = new TreeMap<>(idsByName);
        names.remove(require(id).schema().name());
        Table[] tables = tables().stream().filter(table -> table.id() != id).toArray(Table[]::new);
        return new Catalog(commit, nextTableId, tables, names, properties);
    }

    /** Sets a property, or removes it if the value is null. */
    public Catalog withProperty(String key, @Nullable String value) {
        Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        changed.putAll(properties);
        changed.compute(key, (_, _) -> value);
        return new Catalog(commit, nextTableId, tablesById, idsByName, Collections.unmodifiableMap(changed));
    }

    private Catalog withLater(Table derived, long serial) {
        return with(derived.withPending(derived.pendingChanges().upTo(new Position(commit, serial, commit))));
    }

    private Table sourceOf(Table derived, int id) {
        Table source = table(id);
        if (source == null) {
            throw new StoreException(
                    StoreException.Kind.DAMAGED,
                    "the manifest or the log is damaged: '" + derived.schema().name()
                            + "' is derived from a table that does not exist");
        }
        return source;
    }

    private void addChain(Table table, Predicate<Table> isFollowed, List<Table> chain) {
        if (chain.contains(table)) {
            return;
        }
        for (int id : table.sources()) {
            Table source = sourceOf(table, id);
            if (source.definition().isDerived() && isFollowed.test(source)) {
                addChain(source, isFollowed, chain);
            }
        }
        chain.add(table);
    }

    private void addAfterSources(Table table, Set<Table> among, Set<Table> ordered) {
        if (among.contains(table) && !ordered.contains(table)) {
            table.sources().forEach(id -> addAfterSources(sourceOf(table, id), among, ordered));
            ordered.add(table);
        }
    }

    private int countBefore(int id) {
        int low = 0;
        int high = tablesById.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (tablesById[middle].id() < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
