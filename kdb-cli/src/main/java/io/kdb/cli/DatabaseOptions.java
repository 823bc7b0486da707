package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which database to open, and how. Each has a form in the environment. */
final class DatabaseOptions {
    @Option(
            names = "--db",
            paramLabel = "DIR",
            defaultValue = "${env:KDB_DB}",
            description = "The database's directory, created if it is missing (KDB_DB).")
    @Nullable
    Path directory;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            defaultValue = "${env:KDB_TIMEZONE}",
            converter = Quantities.Zone.class,
            description = "The zone of times without an offset; UTC by default (KDB_TIMEZONE).")
    @Nullable
    ZoneId zone;

    @Option(
            names = "--threads",
            paramLabel = "N",
            defaultValue = "${env:KDB_THREADS}",
            converter = Quantities.Threads.class,
            description = "Threads for queries; all cores by default (KDB_THREADS).")
    @Nullable
    Integer threads;

    @Option(
            names = "--max-result-memory",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_RESULT_MEMORY}",
            converter = Quantities.Size.class,
            description = "Memory for one query, such as 512m or 1g (KDB_MAX_RESULT_MEMORY).")
    @Nullable
    Long maxResultMemory;

    @Option(
            names = "--max-groups",
            paramLabel = "N",
            defaultValue = "${env:KDB_MAX_GROUPS}",
            converter = Quantities.Count.class,
            description = "Groups that one query may make (KDB_MAX_GROUPS).")
    @Nullable
    Long maxGroups;

    @Option(
            names = "--query-timeout",
            paramLabel = "TIME",
            defaultValue = "${env:KDB_QUERY_TIMEOUT}",
            converter = Quantities.Time.class,
            description = "Time for one statement, such as 500ms, 30s or 5m (KDB_QUERY_TIMEOUT).")
    @Nullable
    Duration queryTimeout;

    @Option(
            names = "--max-statement-size",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_STATEMENT_SIZE}",
            converter = Quantities.TextSize.class,
            description = "Size of one statement; 16m by default (KDB_MAX_STATEMENT_SIZE).")
    @Nullable
    Integer maxStatementSize;

    @Option(
            names = "--max-nesting",
            paramLabel = "N",
            defaultValue = "${env:KDB_MAX_NESTING}",
            converter = Quantities.Levels.class,
            description = "Levels of nesting in one statement; 500 by default (KDB_MAX_NESTING).")
    @Nullable
    Integer maxNesting;

    @Option(
            names = "--snapshot-reads",
            paramLabel = "on|off",
            defaultValue = "${env:KDB_SNAPSHOT_READS}",
            description = "Read materialized views without waiting for them; off by default (KDB_SNAPSHOT_READS).")
    @Nullable
    Switch snapshotReads;

    /** The values of a flag that is turned on or off. */
    enum Switch {
        ON,
        OFF
    }

    boolean hasDirectory() {
        return directory != null;
    }

    /** Opens the directory that was named, or else {@code fallback}. */
    Database openOr(Path fallback) {
        return Database.open(directory == null ? fallback : directory, settings());
    }

    /** Opens the directory that was named, or else a temporary database, which Ctrl-C removes too. */
    Database openOrTemporary() {
        return directory == null ? openTemporary() : Database.open(directory, settings());
    }

    /** As {@link #openOr}, but a temporary database stands in for a missing directory, which is not created. */
    Database openExistingOr(Path fallback) {
        return Files.exists(directory == null ? fallback : directory) ? openOr(fallback) : openTemporary();
    }

    private Database openTemporary() {
        Database database = Database.temporary(settings());
        Runtime.getRuntime().addShutdownHook(new Thread(database::close, "kdb-remove-temporary"));
        return database;
    }

    private Settings settings() {
        Settings settings = Settings.defaults().withSnapshotReads(snapshotReads == Switch.ON);
        settings = zone == null ? settings : settings.withTimeZone(zone);
        settings = threads == null ? settings : settings.withThreads(threads);
        settings = maxResultMemory == null ? settings : settings.withMaxResultMemory(maxResultMemory);
        settings = maxGroups == null ? settings : settings.withMaxGroups(maxGroups);
        settings = maxStatementSize == null ? settings : settings.withMaxStatementSize(maxStatementSize);
        settings = maxNesting == null ? settings : settings.withMaxNesting(maxNesting);
        return queryTimeout == null ? settings : settings.withQueryTimeout(queryTimeout);
    }
}
