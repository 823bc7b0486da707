package io.kdb.sql.view.definition;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Schedule;
import io.kdb.sql.syntax.SourceNames;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the views of every kind read, in one snapshot. It is made from their definitions, so it cannot disagree with them,
 * and it still has the edges of a plain view whose source was dropped. For one thread.
 */
public final class ViewGraph {
    private final Map<String, Node> nodes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Node, Integer> levels = new HashMap<>();

    public enum Kind {
        TABLE,
        VIEW,
        CACHED_VIEW,
        MATERIALIZED_VIEW;

        public String words() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** A table or a view. Its sources are the names in its query and in its DEPENDS ON, as they were written. */
    public record Node(String name, Kind kind, List<Name> sources) {
        boolean isStored() {
            return kind == Kind.TABLE || kind == Kind.MATERIALIZED_VIEW;
        }

        boolean reads(String source) {
            return sources.stream().anyMatch(each -> each.matches(source));
        }
    }

    public ViewGraph(Snapshot snapshot) {
        for (Table table : snapshot.tables()) {
            String name = table.schema().name();
            add(
                    ViewSchemas.isView(table)
                            ? new Node(name, Kind.MATERIALIZED_VIEW, sourcesOf(ViewSchemas.definition(table)))
                            : new Node(name, Kind.TABLE, List.of()));
        }
        for (SavedView view : SavedView.all(snapshot)) {
            add(new Node(view.name(), view.isCached() ? Kind.CACHED_VIEW : Kind.VIEW, SourceNames.of(view.query())));
        }
    }

    public static List<Name> sourcesOf(CreateMaterializedView view) {
        List<Name> sources = new ArrayList<>(SourceNames.of(view.query()));
        if (view.options().schedule() instanceof Schedule schedule) {
            for (Name awaited : schedule.dependsOn()) {
                if (sources.stream().noneMatch(source -> source.matches(awaited.text()))) {
                    sources.add(awaited);
                }
            }
        }
        return sources;
    }

    public @Nullable Node find(String name) {
        return nodes.get(name);
    }

    /** Tables and views, each after all that it reads. */
    public List<Node> inRefreshOrder() {
        return nodes.values().stream()
                .sorted(Comparator.comparingInt(this::levelOf))
                .toList();
    }

    /** 0 for a table, and for a view one more than for the deepest of its sources. */
    public int levelOf(Node node) {
        if (node.kind == Kind.TABLE) {
            return 0;
        }
        // Marked first, so that the walk would end even in a cycle.
        if (levels.putIfAbsent(node, 1) == null) {
            levels.put(
                    node,
                    1 + existing(node.sources).mapToInt(this::levelOf).max().orElse(0));
        }
        return levels.getOrDefault(node, 1);
    }

    /** The views that a name leads to, directly or through others, each before its sources. */
    public List<Node> downstreamOf(String name) {
        Set<Node> found = reach(readersOf(name), node -> readersOf(node.name));
        return inRefreshOrder().reversed().stream().filter(found::contains).toList();
    }

    /** What some names stand for, and all that leads to them. */
    public Set<Node> upstreamOf(List<Name> sources) {
        return reach(existing(sources), node -> existing(node.sources));
    }

    /** The tables and materialized views that some names stand for, or that the other views among them read. */
    public List<Node> storedSourcesOf(List<Name> sources) {
        return reach(existing(sources), node -> node.isStored() ? Stream.empty() : existing(node.sources)).stream()
                .filter(Node::isStored)
                .toList();
    }

    /** Refuses new sources for a view if they lead back to its name. */
    public void requireAcyclic(Name view, List<Name> sources) {
        List<String> path = new ArrayList<>(List.of(view.text()));
        if (leadsTo(view, sources, path, new HashSet<>())) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "view '" + view + "' would read itself (" + String.join(" -> ", path) + " -> " + view + ")");
        }
    }

    private boolean leadsTo(Name view, List<Name> sources, List<String> path, Set<Node> seen) {
        if (sources.stream().anyMatch(source -> source.matches(view.text()))) {
            return true;
        }
        for (Node source : existing(sources).filter(seen::add).toList()) {
            path.add(source.name);
            if (leadsTo(view, source.sources, path, seen)) {
                return true;
            }
            path.removeLast();
        }
        return false;
    }

    private void add(Node node) {
        nodes.put(node.name, node);
    }

    private Stream<Node> existing(List<Name> names) {
        return names.stream().flatMap(name -> Stream.ofNullable(nodes.get(name.text())));
    }

    private Stream<Node> readersOf(String name) {
        return nodes.values().stream().filter(node -> node.reads(name));
    }

    private static Set<Node> reach(Stream<Node> first, Function<Node, Stream<Node>> next) {
        Set<Node> found = new LinkedHashSet<>();
        List<Node> fresh = first.filter(found::add).toList();
        while (!fresh.isEmpty()) {
            fresh = fresh.stream().flatMap(next).filter(found::add).toList();
        }
        return found;
    }
}
