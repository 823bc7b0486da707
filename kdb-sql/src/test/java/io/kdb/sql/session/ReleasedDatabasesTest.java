package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.StoreOptions;
import io.kdb.store.backup.Backup;
import io.kdb.store.backup.Check;
import io.kdb.store.backup.Restore;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each {@link Release} stored opens in this build, gives its answers and takes more writes. */
class ReleasedDatabasesTest {
    /** The answers of the releases rest on these two clocks. */
    private static final StoreOptions MAKING = at("2026-09-20T12:00:00Z");

    private static final StoreOptions OPENING = at("2026-09-20T12:30:00Z");

    /** Whatever the heap, so that a few thousand rows of one partition go straight to a segment. */
    private static final int COMMIT_BYTES = 1 << 20;

    @TempDir
    Path directory;

    /** With {@code -Dkdb.record=true}, runs each {@code make.sql} that has no archive yet. None is ever replaced. */
    @BeforeAll
    static void record(@TempDir Path scratch) throws IOException {
        for (Release release : Release.all()) {
            if (Boolean.getBoolean("kdb.record") && !release.isPacked()) {
                make(release, scratch.resolve(release.name()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("io.kdb.sql.session.Release#all")
    void itsDatabaseOpensAndGoesOn(Release release) throws IOException {
        Path database = release.unpack(Release.DATABASE, directory);
        assertThat(Check.of(Disk.local(), database).damage()).isEmpty();
        try (SqlFileRun run = new SqlFileRun(database, SqlFileRun.Layout.TAIL, OPENING)) {
            assertAnswers(run, release, "open.sql");
            assertAnswers(run, release, "written.sql");
            run.run(SqlFile.parse(List.of("--! compact", "--! restart")));
            assertAnswers(run, release, "written.sql");
        }
    }

    @ParameterizedTest
    @MethodSource("io.kdb.sql.session.Release#all")
    void itsBackupIsRestored(Release release) throws IOException {
        Path database = directory.resolve("restored");
        Restore.run(Disk.local(), release.unpack(Release.BACKUP, directory), database);
        try (SqlFileRun run = new SqlFileRun(database, SqlFileRun.Layout.TAIL, OPENING)) {
            assertAnswers(run, release, "open.sql");
        }
    }

    @Test
    void togetherTheyHaveAllThatCanBeStored() throws IOException {
        StoredFeatures features = new StoredFeatures();
        for (Release release : Release.all()) {
            features.addThoseOf(release.unpack(Release.DATABASE, directory));
        }
        assertThat(features.missing())
                .as("in no stored database; docs/compatibility.md says how to add one")
                .isEmpty();
    }

    private static void make(Release release, Path directory) throws IOException {
        Path database = directory.resolve(Release.DATABASE);
        try (SqlFileRun run = new SqlFileRun(database, SqlFileRun.Layout.TAIL, MAKING.withCommitBytes(COMMIT_BYTES))) {
            assertAnswers(run, release, "make.sql");
            Backup.take(Disk.local(), database, directory.resolve(Release.BACKUP));
            release.pack(directory);
        }
    }

    private static void assertAnswers(SqlFileRun run, Release release, String file) throws IOException {
        List<String> faults = run.run(release.script(file));
        assertThat(faults)
                .withFailMessage(() -> release.name() + "/" + file + "\n" + String.join("\n", faults))
                .isEmpty();
    }

    private static StoreOptions at(String time) {
        return StoreOptions.defaults().withClock(InstantSource.fixed(Instant.parse(time)));
    }
}
