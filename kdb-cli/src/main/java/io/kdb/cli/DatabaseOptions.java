package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.api.KdbException;
import io.kdb.api.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which database to open, and how. Each has a form in the environment. */
final class DatabaseOptions {
    static final Path DEFAULT_DIRECTORY = Path.of("kdb-data");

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
            names = "--max-total-memory",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_TOTAL_MEMORY}",
            converter = Quantities.Size.class,
            description = "Memory for all queries together; half of the heap by default (KDB_MAX_TOTAL_MEMORY).")
    @Nullable
    Long maxTotalMemory;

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
            names = "--slow-query",
            paramLabel = "TIME",
            defaultValue = "${env:KDB_SLOW_QUERY}",
            converter = Quantities.Time.class,
            description = "Log each statement that takes this long, such as 500ms (KDB_SLOW_QUERY).")
    @Nullable
    Duration slowQuery;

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
            converter = Quantities.Thousands.class,
            description = "Levels of nesting in one statement; 500 by default (KDB_MAX_NESTING).")
    @Nullable
    Integer maxNesting;

    @Option(
            names = "--max-view-nesting",
            paramLabel = "N",
            defaultValue = "${env:KDB_MAX_VIEW_NESTING}",
            converter = Quantities.Thousands.class,
            description = "Levels of views that read views; 16 by default (KDB_MAX_VIEW_NESTING).")
    @Nullable
    Integer maxViewNesting;

    @Option(
            names = "--max-columns",
            paramLabel = "N",
            defaultValue = "${env:KDB_MAX_COLUMNS}",
            converter = Quantities.Thousands.class,
            description = "Columns in one table; 2048 by default (KDB_MAX_COLUMNS).")
    @Nullable
    Integer maxColumns;

    @Option(
            names = "--max-text-size",
            paramLabel = "SIZE",
            defaultValue = "${env:KDB_MAX_TEXT_SIZE}",
            converter = Quantities.TextSize.class,
            description = "Size of one stored text; 1m by default (KDB_MAX_TEXT_SIZE).")
    @Nullable
    Integer maxTextSize;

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

    /** Opens the directory that was named, or else {@code ./kdb-data}. */
    Database open() {
        return Database.open(directory == null ? DEFAULT_DIRECTORY : directory, settings());
    }

    /** Opens the directory that was named, or else a temporary database, which Ctrl-C removes too. */
    Database openOrTemporary() {
        return directory == null ? openTemporary() : Database.open(directory, settings());
    }

    /** As {@link #open}, but a temporary database stands in for a missing directory, which is not created. */
    Database openIfPresent() {
        return Files.exists(directory == null ? DEFAULT_DIRECTORY : directory) ? open() : openTemporary();
    }

    /** As {@link #open}, but a missing directory is an error. */
    Database openExisting() {
        Path wanted = directory == null ? DEFAULT_DIRECTORY : directory;
        if (!Files.exists(wanted)) {
            throw new KdbException(
                    "there is no database in " + wanted + "; name one with --db or --url", "58P01", 0, 0, "");
        }
        return open();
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
        settings = maxTotalMemory == null ? settings : settings.withMaxTotalMemory(maxTotalMemory);
        settings = maxViewNesting == null ? settings : settings.withMaxViewNesting(maxViewNesting);
        settings = maxColumns == null ? settings : settings.withMaxColumns(maxColumns);
        settings = maxTextSize == null ? settings : settings.withMaxTextSize(maxTextSize);
        settings = slowQuery == null ? settings : settings.withSlowQuery(slowQuery);
        return queryTimeout == null ? settings : settings.withQueryTimeout(queryTimeout);
    }
}
