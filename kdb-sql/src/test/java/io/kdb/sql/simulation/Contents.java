package io.kdb.sql.simulation;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a reader can learn of a database, as named lists of text, so that one can be compared with its model. */
record Contents(Map<String, List<String>> parts) {
    private static final Map<String, String> CANONICAL = new ConcurrentHashMap<>();

    /** In place of the rows of a view that has told its reader that it is behind. */
    private static final List<String> BEHIND = List.of("a notice that it is behind");

    static Contents of(Model model) {
        Map<String, List<String>> parts = new TreeMap<>();
        model.tables.forEach((name, rows) -> parts.put(
                name, comparable(name, rows.stream().sorted(Model.TIME_ORDER).map(Row::text))));
        model.views.forEach((view, state) -> {
            parts.put(view.sqlName(), comparable(view.sqlName(), view.rows(model)));
            parts.put(view.sqlName() + "'s definition", List.of(canonical(view.create(state.least()))));
        });
        if (model.barsHorizon != null && model.view(View.BARS) != null) {
            parts.put("bars' horizon", List.of(Row.time(model.barsHorizon)));
        }
        if (model.tables.containsKey("ticks")) {
            parts.put("ticks' definition", ticksDefinition(model.note != null, model.key, model.ttlDays));
        }
        parts.put(
                "users",
                model.roles.entrySet().stream()
                        .map(user -> user.getKey() + "|" + user.getValue())
                        .toList());
        return new Contents(parts);
    }

    static Contents of(ViewDatabase database) {
        Map<String, List<String>> parts = new TreeMap<>();
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            for (Table table : snapshot.tables()) {
                TableSchema schema = table.schema();
                read(database, schema.name(), parts);
                if (MaterializedViews.isView(table)) {
                    parts.put(schema.name() + "'s definition", List.of(MaterializedViews.definition(table)));
                    if (database.engine().views().status(snapshot, table).expiredBefore() instanceof Long horizon) {
                        parts.put(schema.name() + "' horizon", List.of(Timestamps.format(horizon)));
                    }
                } else if (schema.name().equals("ticks")) {
                    String key = schema.columns().get(schema.keyColumn()).name();
                    long ttlDays = Ttl.of(schema) == null ? 0 : Ttl.of(schema).count();
                    parts.put(
                            "ticks' definition",
                            ticksDefinition(schema.columns().size() > 3, key, ttlDays));
                }
            }
            for (SavedView view : SavedView.all(snapshot)) {
                read(database, view.name(), parts);
                parts.put(view.name() + "'s definition", List.of(canonical(view.statement())));
            }
        }
        parts.put(
                "users",
                database.engine().accounts().all().stream()
                        .map(user -> user.name() + "|" + user.role())
                        .toList());
        return new Contents(parts);
    }

    /** Whether what was found is this, apart from the views that say that they are behind. */
    boolean allows(Contents found) {
        return parts.keySet().equals(found.parts.keySet())
                && found.parts.entrySet().stream()
                        .allMatch(part -> part.getValue().equals(BEHIND)
                                || part.getValue().equals(parts.get(part.getKey())));
    }

    boolean isUpToDate() {
        return !parts.containsValue(BEHIND);
    }

    /** Says how what was found differs from this. */
    String differences(Contents found) {
        TreeSet<String> names = new TreeSet<>(parts.keySet());
        names.addAll(found.parts.keySet());
        return names.stream()
                .filter(name -> !parts.containsKey(name) || !parts.get(name).equals(found.parts.get(name)))
                .map(name -> name + ": " + difference(parts.get(name), found.parts.get(name)))
                .collect(Collectors.joining("\n"));
    }

    private static String difference(List<String> expected, List<String> found) {
        if (expected == null || found == null) {
            return found == null ? "is missing" : "should not exist";
        }
        return "%d rows for %d; lacks %s; should not have %s"
                .formatted(found.size(), expected.size(), without(expected, found), without(found, expected));
    }

    private static List<String> without(List<String> rows, List<String> others) {
        return rows.stream().filter(row -> !others.contains(row)).limit(5).toList();
    }

    private static void read(ViewDatabase database, String name, Map<String, List<String>> parts) {
        List<String> rows = database.rows("SELECT * FROM " + name);
        parts.put(name, database.notices().isEmpty() ? comparable(name, rows.stream()) : BEHIND);
    }

    /** Only the ticks keep their order, which shows that their arrival numbers have survived. */
    private static List<String> comparable(String name, Stream<String> rows) {
        return (name.equals("ticks") ? rows : rows.sorted()).toList();
    }

    private static List<String> ticksDefinition(boolean hasNote, String key, long ttlDays) {
        return List.of("note " + hasNote, "key " + key, "TTL " + ttlDays);
    }

    private static String canonical(String statement) {
        return CANONICAL.computeIfAbsent(statement, sql -> Printer.print(Parser.statement(sql)));
    }
}
