package io.kdb.sql.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever happens to a table, the lake comes to hold each row that no statement removed, once, and its view's sums of
 * them. The model knows nothing of TTLs but which rows a statement can no longer reach. {@code -Dkdb.lakeSeeds} runs more.
 */
class LakePropertyTest extends LakeCase {
    private static final int STEPS = 120;

    /** The day of each row, by its quantity. */
    private final Map<Integer, Integer> model = new TreeMap<>();

    /** The days that a statement has changed since the last whole round. */
    private final Set<Integer> touched = new HashSet<>();

    private Random random;
    private int lastQty;
    private int today = 3;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("kdb.lakeSeeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theLakeEqualsTheModel(int seed) {
        random = new Random(seed);
        server.run(BARS, "ALTER TABLE ticks SET TTL 2 DAYS");
        for (int step = 0; step < STEPS; step++) {
            switch (random.nextInt(16)) {
                case 0, 1, 2 -> insert(today);
                case 3, 4 -> insert(anyDay());
                case 5 -> today = Math.min(today + 1, 28);
                case 6 -> delete();
                case 7 -> update();
                case 8, 9 -> server.expire();
                case 10 -> server.run("ALTER TABLE ticks SET TTL " + random.nextInt(1, 5) + " DAYS");
                case 11 -> tidyStore();
                case 12, 13 -> exportPartly();
                default -> compare();
            }
        }
        insert(31);
        server.run("ALTER TABLE ticks SET TTL 1 DAY");
        compare();
        server.expire();
        assertThat(inTable("ticks")).as("rows that have not expired").hasSize(1);
        compare();
    }

    private void insert(int day) {
        server.run(tick(day, ++lastQty));
        model.put(lastQty, day);
        touched.add(day);
    }

    private void delete() {
        int qty = anyRow();
        server.run("DELETE FROM ticks WHERE qty = " + qty);
        touched.add(model.remove(qty));
    }

    private void update() {
        int qty = anyRow();
        int day = anyDay();
        server.run(
                "UPDATE ticks SET qty = %d, ts = '2026-03-%02dT11:00Z' WHERE qty = %d".formatted(++lastQty, day, qty));
        touched.add(model.remove(qty));
        model.put(lastQty, day);
        touched.add(day);
    }

    private void tidyStore() {
        switch (random.nextInt(3)) {
            case 0 -> server.store().checkpoint();
            case 1 -> server.store().compact();
            default -> server.reopen();
        }
    }

    private void exportPartly() {
        server.pass(LakeServer.INTERVAL);
        IntStream.range(0, random.nextInt(4)).forEach(_ -> server.lake().doWork());
    }

    private void compare() {
        long written = server.work() + server.export();
        assertThat(server.lake().status())
                .allMatch(table -> table.pendingPartitions() == 0 && table.lastError() == null);
        assertThat(written).as("files of the table and the view").isLessThanOrEqualTo(2L * touched.size());
        touched.clear();
        assertThat(LakeReader.read(lake.resolve("ticks"), "qty, day(kdb_day)"))
                .containsExactlyInAnyOrderElementsOf(lines(model));
        Map<Integer, Integer> sums =
                model.keySet().stream().collect(Collectors.toMap(model::get, qty -> qty, Integer::sum));
        assertThat(LakeReader.read(lake.resolve("bars"), "day(kdb_day), qty"))
                .containsExactlyInAnyOrderElementsOf(lines(sums));
    }

    private int anyDay() {
        return random.nextInt(today) + 1;
    }

    /** One that the table still has. */
    private int anyRow() {
        if (inTable("ticks").isEmpty()) {
            insert(today);
        }
        List<String> rows = inTable("ticks");
        return Integer.parseInt(rows.get(random.nextInt(rows.size())));
    }

    private static List<String> lines(Map<Integer, Integer> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> pair.getKey() + "|" + pair.getValue())
                .toList();
    }
}
