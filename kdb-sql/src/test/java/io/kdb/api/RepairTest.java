package io.kdb.api;

import static io.kdb.api.SmallDatabase.DAMAGED;
import static io.kdb.api.SmallDatabase.files;
import static io.kdb.api.SmallDatabase.flip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.session.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What still works beside a damaged file, and the ways to be rid of it. */
class RepairTest {
    /** In a segment's first column, and in a dictionary's body. */
    private static final int EARLY_BYTE = 9;

    @TempDir
    Path root;

    private Path directory;
    private Database database;
    private Session session;

    @BeforeEach
    void create() {
        directory = SmallDatabase.create(root.resolve("db"));
    }

    @AfterEach
    void close() {
        if (database != null) {
            database.close();
        }
    }

    @Test
    void theCheckListsEveryDamagedFileWithItsOwner() throws IOException {
        List<Path> all = files(directory);
        List<Path> data =
                all.stream().filter(file -> !file.endsWith("manifest")).toList();
        for (Path file : data) {
            flip(file, EARLY_BYTE);
        }
        assertThat(Database.check(directory).damagedFiles())
                .extracting(RepairTest::owner)
                .contains("ticks/2026-03-02/", "ticks/2026-03-03/", "ticks//sym", "names//", "bars//", "totals//")
                .noneMatch(owner -> owner.startsWith("/"));
        assertThat(damagedPaths()).isEqualTo(data);
        flip(directory.resolve("manifest"), EARLY_BYTE);
        assertThat(damagedPaths()).isEqualTo(all);
    }

    @Test
    void theRestOfATableIsReadAndWrittenBesideADamagedPartition() throws IOException {
        Path file = damage("ticks/2026-03-02/");
        open();
        run("INSERT INTO ticks (ts, sym, qty) VALUES ('2026-03-03T11:00', 'D', 64)");
        run("DELETE FROM ticks WHERE ts >= '2026-03-03' AND sym = 'C'");
        run("CHECKPOINT");
        open();
        assertThat(run("SELECT sym, qty FROM ticks WHERE ts >= '2026-03-03'")).containsExactly("A 16", "D 64");
        assertThat(run("SELECT sym, volume FROM bars WHERE ts >= '2026-03-03' ORDER BY sym"))
                .containsExactly("A 16", "D 64");
        assertRefused("SELECT * FROM ticks", file);
    }

    @Test
    void compactionDoesNotLaunderWhatRottedAfterItWasFirstRead() throws IOException {
        Path file = fileOf("quotes/2026-03-02/");
        open();
        run("SELECT * FROM quotes");
        flip(file, EARLY_BYTE);
        run("INSERT INTO quotes VALUES ('2026-03-02T11:00', 'A', 11)");
        Engine engine = database.unwrap(Engine.class);
        engine.store().compact();
        assertThat(IntStream.range(0, 100).map(_ -> engine.store().doWork()))
                .as("steps of upkeep")
                .contains(0);
        assertThat(damagedPaths()).containsExactly(file);
        assertRefused("SELECT * FROM quotes", file);
        database.close();
        flip(file, EARLY_BYTE);
        open();
        assertThat(run("SELECT bid FROM quotes")).containsExactly("10.0", "20.0", "11.0");
    }

    @Test
    void aDamagedPartitionIsDroppedByNameAndLoadedAgainWithoutCountingTwice() throws IOException {
        Path file = damage("ticks/2026-03-02/");
        open();
        assertRefused("ALTER TABLE ticks DROP PARTITION WHERE ts < '2026-03-03'", file);
        run("SYSTEM STOP VIEW totals");
        try (Result dropped = session.execute("ALTER TABLE ticks DROP PARTITION LIST '2026-03-02', '2026-03-03'")) {
            assertThat(dropped.message()).startsWith("2 partition(s) dropped");
            assertThat(dropped.notices()).singleElement().asString().contains("'2026-03-02' was damaged");
        }
        assertThat(run("SELECT sym, volume FROM bars ORDER BY ts, sym")).containsExactly("A 1000", "A 16", "C 32");
        run("INSERT INTO ticks (ts, sym, qty) VALUES ('2026-03-02T10:00', 'A', 5)");
        run("SYSTEM START VIEW totals");
        run("CHECKPOINT");
        assertThat(damagedPaths()).isEmpty();
        assertThat(run("SELECT sym, qty FROM totals ORDER BY sym")).containsExactly("A 1021", "C 32");
    }

    @Test
    void aCrashDoesNotBringADamagedPartitionBackIntoTheViews() throws IOException {
        Database.backup(directory, root.resolve("backup"));
        damage("ticks/2026-03-02/");
        open();
        run("ALTER TABLE ticks DROP PARTITION LIST '2026-03-02'");
        // A backup is the last checkpoint and the log after it, as a crash leaves them.
        Database.backup(directory, root.resolve("backup"));
        directory = root.resolve("restored");
        Database.restore(root.resolve("backup"), directory);
        open();
        assertThat(run("SELECT sym, qty FROM totals ORDER BY sym")).containsExactly("A 1016", "C 32");
    }

    @Test
    void aFullRefreshMendsTheRowsAndTheRetainedStatesOfAView() throws IOException {
        for (Path file : files(directory.resolve("segments"))) {
            if (List.of("bars", "totals").contains(ownerOf(file).split("/", 2)[0])) {
                Files.move(file, root.resolve(file.getFileName()));
            }
        }
        open();
        run("REFRESH MATERIALIZED VIEW bars FULL");
        run("REFRESH MATERIALIZED VIEW totals FULL");
        run("CHECKPOINT");
        assertThat(damagedPaths()).isEmpty();
        assertThat(run("SELECT sum(volume) FROM bars")).containsExactly("63");
        assertThat(run("SELECT sum(qty) FROM totals")).containsExactly("63");
    }

    @Test
    void aDamagedDictionaryCostsOnlyItsColumnUntilACopyIsPutBack() throws IOException {
        Path file = damage("quotes//sym");
        open();
        assertRefused("SELECT sym FROM quotes", file);
        assertRefused("SELECT bid FROM quotes WHERE sym = 'A'", file);
        assertRefused("INSERT INTO quotes VALUES ('2026-03-02T11:00', 'A', 11)", file);
        run("INSERT INTO quotes VALUES ('2026-03-02T11:00', NULL, 12)");
        run("INSERT INTO names VALUES ('C', 'Crux')");
        database.unwrap(Engine.class).store().compact();
        assertThat(run("SELECT sum(bid) FROM quotes")).containsExactly("42.0");
        database.close();
        flip(file, EARLY_BYTE);
        open();
        assertThat(run("SELECT sym FROM quotes")).containsExactly("A", "B", "null");
    }

    @Test
    void whatHasADamagedFileCanBeDroppedOrEmptied() throws IOException {
        damage("quotes//sym");
        damage("names//");
        damage("bars//sym");
        open();
        run("ALTER TABLE quotes ADD COLUMN venue SYMBOL");
        run("ALTER TABLE quotes SET KEY (venue)");
        run("ALTER TABLE quotes DROP COLUMN sym");
        run("TRUNCATE TABLE names");
        run("DROP MATERIALIZED VIEW bars");
        run("CHECKPOINT");
        assertThat(damagedPaths()).isEmpty();
        assertThat(run("SELECT bid FROM quotes")).containsExactly("10.0", "20.0");
    }

    private void open() {
        close();
        database = Database.open(directory);
        session = database.session();
    }

    private List<String> run(String sql) {
        return SmallDatabase.rows(session, sql);
    }

    private void assertRefused(String sql, Path file) {
        assertThatThrownBy(() -> run(sql))
                .hasMessageContaining(file.toString())
                .isInstanceOfSatisfying(
                        KdbException.class, e -> assertThat(e.sqlState()).isEqualTo(DAMAGED));
    }

    private List<Path> damagedPaths() {
        return Database.check(directory).damagedFiles().stream()
                .map(CheckReport.DamagedFile::path)
                .toList();
    }

    private Path damage(String owner) throws IOException {
        Path file = fileOf(owner);
        flip(file, EARLY_BYTE);
        return file;
    }

    private Path fileOf(String owner) throws IOException {
        for (Path file : files(directory)) {
            if (ownerOf(file).equals(owner)) {
                return file;
            }
        }
        throw new AssertionError("no file of " + owner);
    }

    /** Only the check tells, and only of a damaged file. */
    private String ownerOf(Path file) throws IOException {
        flip(file, 0);
        List<CheckReport.DamagedFile> found = Database.check(directory).damagedFiles();
        flip(file, 0);
        return found.stream()
                .filter(each -> each.path().equals(file))
                .map(RepairTest::owner)
                .findFirst()
                .orElseThrow();
    }

    private static String owner(CheckReport.DamagedFile file) {
        return file.table() + "/" + file.partition() + "/" + file.column();
    }
}
