package io.kdb.api;

import static io.kdb.api.SmallDatabase.DAMAGED;
import static io.kdb.api.SmallDatabase.files;
import static io.kdb.api.SmallDatabase.flip;
import static io.kdb.api.SmallDatabase.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to a stored file, a statement gives the right answer or an error that names the file. */
class DamageTest {
    /** One byte in so many is flipped. */
    private static final int STRIDE = Integer.getInteger("kdb.damageStride", 101);

    private static final List<String> READS = List.of(
            "SELECT * FROM ticks",
            "SELECT * FROM buys ORDER BY px DESC LIMIT 2",
            "SELECT count(*), sum(px), min(qty), max(lots), sum(fee), max(ts) FROM ticks",
            "SELECT sym, first(note), last(wide), sum(px * qty) FROM ticks GROUP BY sym ORDER BY sym",
            "SELECT count(DISTINCT sym) FROM ticks WHERE note LIKE 'n%' OR sym IN ('B', 'Z')",
            "SELECT px FROM ticks WHERE sym = 'A' AND ts BETWEEN '2026-03-02T10:01' AND '2026-03-02T10:03'",
            "SELECT * FROM ticks LATEST ON ts PARTITION BY sym",
            "SELECT t.ts, q.bid FROM ticks t ASOF JOIN quotes q ON (sym)",
            "SELECT t.ts, q.ts FROM quotes q LT JOIN ticks t",
            "SELECT name, qty FROM ticks JOIN names ON ticks.sym = names.sym ORDER BY qty",
            "SELECT px - lag(px) OVER (PARTITION BY sym ORDER BY ts) FROM ticks",
            "SELECT * FROM quotes",
            "SELECT * FROM names",
            "SELECT * FROM bars",
            "SELECT * FROM totals ORDER BY sym",
            "SELECT ts, sym, sum(qty) FROM ticks SAMPLE BY 1d",
            "INSERT INTO ticks (ts, sym) VALUES ('2026-03-02T10:02', 'A')",
            "INSERT INTO names VALUES ('B', 'again')",
            "REFRESH MATERIALIZED VIEW bars",
            "REFRESH MATERIALIZED VIEW totals",
            "VERIFY MATERIALIZED VIEW bars",
            "SELECT volume FROM bars",
            "SELECT qty FROM totals ORDER BY qty");

    @TempDir
    Path directory;

    private final Map<Path, byte[]> stored = new LinkedHashMap<>();
    private final Map<String, String> rightAnswers = new HashMap<>();

    @BeforeEach
    void create() throws IOException {
        SmallDatabase.create(directory);
        for (Path file : files(directory)) {
            stored.put(file, Files.readAllBytes(file));
        }
        try (Database database = open();
                Session session = database.session()) {
            READS.forEach(sql -> rightAnswers.put(sql, answer(session, sql)));
        }
        assertThat(rightAnswers.values())
                .filteredOn(answer -> !answer.startsWith("["))
                .hasSize(2)
                .allMatch(answer -> answer.startsWith("23505"));
        mend();
        assertThat(Database.check(directory).damagedFiles()).isEmpty();
    }

    @Test
    void noFlippedBitBecomesAWrongAnswer() throws IOException {
        int flips = 0;
        int refusals = 0;
        int position = 0;
        for (Path file : stored.keySet()) {
            for (; position < stored.get(file).length; position += STRIDE) {
                flip(file, position);
                assertOnlyDamageIn(file, "byte " + position);
                refusals += readAll(file, "byte " + position);
                flips++;
            }
            position -= stored.get(file).length;
        }
        System.out.printf(
                "%d flipped bits in %d files, %d refusals, no wrong answer%n", flips, stored.size(), refusals);
    }

    @Test
    void aFileThatIsCutShortEmptyOrMissingIsNoticed() throws IOException {
        for (Path file : stored.keySet()) {
            for (int length : new int[] {stored.get(file).length - 1, 0}) {
                Files.write(file, Arrays.copyOf(stored.get(file), length));
                assertNoticed(file, "cut to " + length);
            }
            Files.delete(file);
            assertNoticed(file, "deleted");
        }
    }

    @Test
    void aSegmentThatIsCutShortWhileItIsMappedIsNamed() throws IOException {
        try (Database database = open();
                Session session = database.session()) {
            READS.forEach(sql -> answer(session, sql));
            Path file = files(directory.resolve("segments")).getFirst();
            Files.write(file, new byte[0]);

            assertThat(KdbException.of(new InternalError("a fault occurred in an unsafe memory access operation")))
                    .hasMessageContaining(file + " is damaged: it has been cut short");
            assertThat(READS.stream().map(sql -> answer(session, sql)))
                    .anyMatch(answer -> answer.startsWith(DAMAGED) && answer.contains(file.toString()));
        }
    }

    @Test
    void aSoundFileUnderTheNameOfItsLookalikeIsNoticed(@TempDir Path twins) throws IOException {
        try (Database database = Database.open(twins);
                Session session = database.session()) {
            for (String table : List.of("a", "b")) {
                session.execute("CREATE TABLE %s (ts TIMESTAMP, sym SYMBOL, n LONG) TIMESERIES(ts)".formatted(table));
            }
            session.execute("INSERT INTO a VALUES ('2026-03-02', 'A', 1)");
            session.execute("INSERT INTO b VALUES ('2026-03-02', 'B', 2)");
        }
        for (String kind : List.of("segments", "symbols")) {
            List<Path> pair = files(twins.resolve(kind));
            byte[] own = Files.readAllBytes(pair.getFirst());
            assertThat(pair.getLast()).hasSize(own.length);
            Files.write(pair.getFirst(), Files.readAllBytes(pair.getLast()));
            try (Database database = Database.open(twins);
                    Session session = database.session()) {
                assertThat(answer(session, "SELECT sym, n FROM a"))
                        .contains(DAMAGED, pair.getFirst().toString());
                assertThat(rows(session, "SELECT sym, n FROM b")).containsExactly("B 2");
            }
            assertThat(Database.check(twins).damagedFiles())
                    .extracting(CheckReport.DamagedFile::table)
                    .containsExactly("a");
            Files.write(pair.getFirst(), own);
        }
    }

    private void assertNoticed(Path file, String harm) throws IOException {
        assertOnlyDamageIn(file, harm);
        assertThat(readAll(file, harm)).as("refusals with %s %s", file, harm).isPositive();
    }

    private void assertOnlyDamageIn(Path file, String harm) {
        assertThat(Database.check(directory).damagedFiles())
                .as("%s, %s", file, harm)
                .singleElement()
                .satisfies(found -> {
                    assertThat(found.path()).isEqualTo(file);
                    assertThat(found.message()).contains(file.toString());
                    assertThat(found.table().isEmpty()).isEqualTo(file.endsWith("manifest"));
                });
    }

    /** Returns how many statements were refused, and mends the damage. */
    private int readAll(Path damaged, String harm) throws IOException {
        int refusals = 0;
        try (Database database = open();
                Session session = database.session()) {
            for (String sql : READS) {
                String answer = answer(session, sql);
                if (!answer.equals(rightAnswers.get(sql))) {
                    assertThat(answer)
                            .as("%s with %s, %s", sql, damaged, harm)
                            .startsWith(DAMAGED)
                            .contains(damaged.toString());
                    refusals++;
                }
            }
        } catch (KdbException e) {
            assertThat(damaged).as("%s, %s", e, harm).hasFileName("manifest");
            assertThat(e).hasMessageContaining(damaged + " is damaged");
            refusals++;
        }
        mend();
        return refusals;
    }

    private Database open() {
        return Database.open(directory, Settings.defaults().withThreads(1));
    }

    private void mend() throws IOException {
        for (Path file : files(directory)) {
            if (!stored.containsKey(file)) {
                Files.delete(file);
            }
        }
        for (Map.Entry<Path, byte[]> file : stored.entrySet()) {
            if (!Files.exists(file.getKey()) || !Arrays.equals(Files.readAllBytes(file.getKey()), file.getValue())) {
                Files.write(file.getKey(), file.getValue());
            }
        }
    }

    private static String answer(Session session, String sql) {
        try {
            return rows(session, sql).toString();
        } catch (KdbException e) {
            return e.sqlState() + " " + e.getMessage();
        }
    }
}
