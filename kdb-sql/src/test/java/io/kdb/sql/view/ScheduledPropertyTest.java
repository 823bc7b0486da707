package io.kdb.sql.view;

import static io.kdb.sql.view.AutoViewPropertyTest.ORDERED;
import static io.kdb.sql.view.AutoViewPropertyTest.QUERIES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A view with a schedule has the rows that its query gave at its last refresh, whatever has happened since. */
class ScheduledPropertyTest {
    private static final int VIEWS = 16;

    private final RandomWrites writes = new RandomWrites();
    private final Map<String, String> queries = new HashMap<>();
    private final Map<String, List<String>> expected = new HashMap<>();

    @ParameterizedTest
    @MethodSource("io.kdb.sql.view.AutoViewPropertyTest#seeds")
    void rowsChangeOnlyWithARefresh(long seed, @TempDir Path directory) throws IOException {
        Random random = new Random(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            RandomWrites.TABLES.forEach(database::run);
            for (int i = 0; i < VIEWS; i++) {
                database.run(writes.next(random));
                queries.put("v" + i, QUERIES.get(random.nextInt(QUERIES.size())));
                database.run("CREATE MATERIALIZED VIEW v%d REFRESH %s MANUAL AS %s"
                        .formatted(i, i % 3 == 0 ? "" : "AUTO ON", queries.get("v" + i)));
                expect(database, "v" + i);
            }
            for (int step = 0; step < 12; step++) {
                database.run(random.nextInt(15) == 0 ? "TRUNCATE TABLE ticks" : writes.next(random));
                random.ints(VIEWS / 3, 0, VIEWS).forEach(i -> {
                    database.run("SYSTEM REFRESH VIEW v" + i);
                    database.run("SYSTEM WAIT VIEW v" + i);
                    expect(database, "v" + i);
                });
                if (random.nextInt(6) == 0) {
                    database.crash(directory.resolve("after-" + step));
                }
                expected.forEach((view, rows) -> assertThat(read(database, view, "SELECT * FROM " + view))
                        .as(queries.get(view))
                        .isEqualTo(rows));
            }
        }
    }

    private void expect(ViewDatabase database, String view) {
        expected.put(view, read(database, view, queries.get(view)));
    }

    private List<String> read(ViewDatabase database, String view, String sql) {
        List<String> rows = database.rows(sql);
        return ORDERED.contains(queries.get(view))
                ? rows
                : rows.stream().sorted().toList();
    }
}
