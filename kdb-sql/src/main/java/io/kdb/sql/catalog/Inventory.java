package io.kdb.sql.catalog;

import io.kdb.sql.bind.BoundView;
import io.kdb.sql.constraint.ForeignKey;
import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The relations and keys that one statement sees, each under its oid. Any thread may read it. */
final class Inventory {
    static final String DATABASE = "kdb";
    static final int DATABASE_OID = 5;

    private final Viewpoint viewpoint;
    private final Oids oids = new Oids();
    private final Map<Long, Relation> relations = new LinkedHashMap<>();
    private final Map<String, Relation> publicNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Long, Key> keys = new LinkedHashMap<>();
    private final Map<Long, Key.Unique> uniqueKeys = new HashMap<>();
    private final Map<SavedView, List<Attribute>> viewColumns = new ConcurrentHashMap<>();
    private @Nullable List<Account> accounts;

    Inventory(Viewpoint viewpoint) {
        this.viewpoint = viewpoint;
        Snapshot snapshot = viewpoint.snapshot();
        List<Relation> stored = snapshot.tables().stream().map(this::stored).toList();
        stored.forEach(this::add);
        viewpoint.views().forEach(view -> add(saved(view)));
        stored.forEach(this::addUniqueKey);
        stored.forEach(table -> addForeignKeys(table, snapshot));
        SystemTables.ALL.forEach(this::add);
    }

    synchronized List<Account> accounts() {
        if (accounts == null) {
            accounts = Account.all(this);
        }
        return accounts;
    }

    Viewpoint viewpoint() {
        return viewpoint;
    }

    /** The oid of an object that is neither a relation nor a key. */
    long oid(String identity) {
        return oids.of(identity);
    }

    List<Relation> relations() {
        return List.copyOf(relations.values());
    }

    List<Relation> relations(Relation.Sort sort) {
        return relations.values().stream()
                .filter(relation -> relation.sort() == sort)
                .toList();
    }

    @Nullable
    Relation relation(long oid) {
        return relations.get(oid);
    }

    /** The relation that a name means, ignoring case. Without a schema the user's own come first. */
    @Nullable
    Relation relation(@Nullable Namespace schema, String name) {
        Relation own = schema == null || schema == Namespace.PUBLIC ? publicNames.get(name) : null;
        return own != null ? own : SystemTables.find(Objects.requireNonNullElse(schema, Namespace.PG_CATALOG), name);
    }

    List<Key> keys() {
        return List.copyOf(keys.values());
    }

    <K extends Key> List<K> keys(Class<K> sort) {
        return keys.values().stream().filter(sort::isInstance).map(sort::cast).toList();
    }

    @Nullable
    Key key(long oid) {
        return keys.get(oid);
    }

    /** The unique key of a table, or the one that an index stands for. */
    Key.@Nullable Unique uniqueKey(long relationOid) {
        return uniqueKeys.get(relationOid);
    }

    private void add(Relation relation) {
        relations.put(relation.oid(), relation);
        if (relation.schema() == Namespace.PUBLIC) {
            publicNames.put(relation.name(), relation);
        }
    }

    private long oidOf(Table table) {
        return oids.of("table " + table.id());
    }

    private Relation stored(Table table) {
        TableConstraints constraints = TableConstraints.of(table.schema());
        List<Attribute> columns = IntStream.range(0, table.schema().columns().size())
                .mapToObj(index -> Attribute.of(constraints, index))
                .toList();
        boolean isView = MaterializedViews.isView(table);
        return new Relation(
                oidOf(table),
                Namespace.PUBLIC,
                table.schema().name(),
                isView ? Relation.Sort.MATERIALIZED_VIEW : Relation.Sort.TABLE,
                () -> columns,
                table,
                isView ? MaterializedViews.query(table) : null);
    }

    private Relation saved(SavedView view) {
        return new Relation(
                oids.of("view " + view.name().toLowerCase(Locale.ROOT)),
                Namespace.PUBLIC,
                view.name(),
                view.isCached() ? Relation.Sort.MATERIALIZED_VIEW : Relation.Sort.VIEW,
                () -> viewColumns.computeIfAbsent(view, this::columnsOf),
                null,
                view.sql());
    }

    /** A view that no longer works has no columns, so that it does not break the listing of all the others. */
    private List<Attribute> columnsOf(SavedView view) {
        try {
            BoundView bound = viewpoint.bind(view);
            List<String> names = bound.columnNames();
            List<Variable> outputs = bound.plan().outputs();
            return IntStream.range(0, names.size())
                    .mapToObj(i -> Attribute.of(names.get(i), outputs.get(i).type()))
                    .toList();
        } catch (SqlException _) {
            return List.of();
        }
    }

    private void addUniqueKey(Relation owner) {
        TableConstraints constraints =
                TableConstraints.of(Objects.requireNonNull(owner.table()).schema());
        if (constraints.key().isEmpty() || !owner.takesWrites()) {
            return;
        }
        boolean primary = !constraints.deduplicates();
        List<Attribute> columns = constraints.key().stream()
                .map(owner.attributes()::get)
                .map(column -> Attribute.of(column.name(), column.type()))
                .toList();
        String name = unused(owner.name() + (primary ? "_pkey" : "_key"), publicNames::containsKey);
        Relation index = new Relation(
                oids.of("index " + owner.oid()),
                Namespace.PUBLIC,
                name,
                Relation.Sort.INDEX,
                () -> columns,
                null,
                null);
        Key.Unique key =
                new Key.Unique(oids.of("key " + owner.oid()), index, owner, numbers(constraints.key()), primary);
        add(index);
        keys.put(key.oid(), key);
        uniqueKeys.put(owner.oid(), key);
        uniqueKeys.put(index.oid(), key);
    }

    private void addForeignKeys(Relation owner, Snapshot snapshot) {
        Table table = Objects.requireNonNull(owner.table());
        Set<String> names = new HashSet<>();
        for (ForeignKey declared : TableConstraints.of(table.schema()).foreignKeys()) {
            long oid = oids.of("foreign key " + owner.oid() + " " + names.size());
            String name = unused(
                    declared.columns().stream()
                            .map(column -> owner.attributes().get(column).name())
                            .collect(Collectors.joining("_", owner.name() + "_", "_fkey")),
                    names::contains);
            names.add(name);
            Key.Unique parent = Objects.requireNonNull(uniqueKey(oidOf(declared.parent(snapshot, table))));
            keys.put(oid, new Key.Foreign(oid, name, owner, numbers(declared.columns()), parent, declared.onDelete()));
        }
    }

    private static String unused(String wanted, Predicate<String> isTaken) {
        String name = wanted;
        for (int suffix = 1; isTaken.test(name); suffix++) {
            name = wanted + suffix;
        }
        return name;
    }

    private static List<Integer> numbers(List<Integer> indexes) {
        return indexes.stream().map(index -> index + 1).toList();
    }
}
