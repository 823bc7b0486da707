package io.kdb.sql.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A directory of which any of the unsynced changes may outlive a power cut without the others. Each is atomic. */
final class DirectoryNode implements Node {
    private final Map<String, Node> cached = new TreeMap<>();
    private final Map<String, Node> stored = new TreeMap<>();
    private final List<Consumer<Map<String, Node>>> unsynced = new ArrayList<>();

    /** Null if there is no such entry. */
    Node find(String name) {
        return cached.get(name);
    }

    Set<String> names() {
        return cached.keySet();
    }

    void add(String name, Node node) {
        change(entries -> entries.put(name, node));
    }

    void remove(String name) {
        change(entries -> entries.remove(name));
    }

    void rename(String from, String to) {
        Node node = cached.get(from);
        change(entries -> {
            entries.remove(from);
            entries.put(to, node);
        });
    }

    @Override
    public void sync() {
        unsynced.forEach(change -> change.accept(stored));
        unsynced.clear();
    }

    @Override
    public void losePower(Random random, double survival) {
        unsynced.removeIf(_ -> random.nextDouble() >= survival);
        sync();
        cached.clear();
        cached.putAll(stored);
        cached.values().forEach(node -> node.losePower(random, survival));
    }

    @Override
    public void evict() {
        cached.values().forEach(Node::evict);
    }

    private void change(Consumer<Map<String, Node>> change) {
        change.accept(cached);
        unsynced.add(change);
    }
}
