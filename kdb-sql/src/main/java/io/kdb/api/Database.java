package io.kdb.api;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Engine;
import io.kdb.store.Salvage;
import io.kdb.store.backup.Backup;
import io.kdb.store.backup.Check;
import io.kdb.store.backup.Restore;
import io.kdb.store.io.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database in a directory, open in this process. Only one process can have a directory open. Any thread may use a
 * database; each thread takes a {@link Session} of its own.
 */
public final class Database implements AutoCloseable {
    private final Engine engine;
    private final @Nullable Path temporaryDirectory;

    private Database(Path directory, Settings settings, boolean temporary) {
        engine = KdbException.guard(() -> Engine.open(directory, settings.engineOptions()));
        temporaryDirectory = temporary ? directory : null;
    }

    /** Opens the database in a directory, or creates it there, with the default settings. */
    public static Database open(Path directory) {
        return open(directory, Settings.defaults());
    }

    /** Opens the database in a directory, or creates it there. After a crash it recovers every commit first. */
    public static Database open(Path directory, Settings settings) {
        return new Database(directory, settings, false);
    }

    /** An empty database in the system's folder for temporary files. Closing it deletes it. */
    public static Database temporary(Settings settings) {
        try {
            return new Database(Files.createTempDirectory("kdb-"), settings, true);
        } catch (IOException e) {
            throw new KdbException(SqlState.IO_ERROR, "cannot create a temporary database: " + e.getMessage());
        }
    }

    /**
     * Reads every byte of a database or a backup, and changes nothing. The database may be open, here or in another
     * process, or too damaged to open.
     */
    public static CheckReport check(Path directory) {
        return new CheckReport(KdbException.guard(() -> Check.of(Disk.local(), directory)));
    }

    /**
     * Copies a database with every commit that was acknowledged before this call. It may be open, here or in another
     * process, and its writers do not wait.
     *
     * @param to a new or empty directory, or one with an earlier backup of this database. That is replaced, by copying only
     *     what it lacks, and stays whole if this fails.
     */
    public static BackupReport backup(Path directory, Path to) {
        return new BackupReport(KdbException.guard(() -> Backup.take(Disk.local(), directory, to)));
    }

    /** Verifies a backup, and makes a database of it in a new or empty directory. If this fails, there is no database. */
    public static void restore(Path from, Path directory) {
        KdbException.guardRun(() -> Restore.run(Disk.local(), from, directory));
    }

    /**
     * Gives up the commits from the damage in a database's log onwards, so that it opens again. It must not be open.
     *
     * @return the new folder that keeps their files; empty if the log is sound, and nothing was changed
     */
    public static Optional<Path> salvage(Path directory) {
        return KdbException.guard(() -> Optional.ofNullable(Salvage.run(Disk.local(), directory)));
    }

    /** A new session, which may do everything. Sessions are cheap. */
    public Session session() {
        return new Session(KdbException.guard(engine::newSession));
    }

    /** A new session that may do what the user's role allows at the time of each statement. */
    public Session session(String user, String password) {
        return new Session(KdbException.guard(() -> engine.newSession(engine.accounts()
                .authenticate(user, password)
                .orElseThrow(() -> new SqlException(SqlState.INVALID_PASSWORD, "wrong user name or password")))));
    }

    /**
     * Moves recent rows from the log into segments now, as also happens in the background. Commits are durable without
     * it.
     */
    public void checkpoint() {
        KdbException.guardRun(engine.store()::checkpoint);
    }

    /**
     * What lies behind this database, for KDB's own modules. Unlike this package, it may change in any release.
     *
     * @throws ClassCastException if it is not of that type
     */
    public <T> T unwrap(Class<T> type) {
        return type.cast(engine);
    }

    /**
     * Cancels running statements, closes all sessions, lets materialized views catch up and releases the directory.
     * Closing again does nothing.
     */
    @Override
    public synchronized void close() {
        try {
            KdbException.guardRun(temporaryDirectory == null ? engine::catchUpAndClose : engine::close);
        } finally {
            if (temporaryDirectory != null && Files.exists(temporaryDirectory)) {
                deleteTree(temporaryDirectory);
            }
        }
    }

    private static void deleteTree(Path directory) {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.toList().reversed()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new KdbException(SqlState.IO_ERROR, "cannot delete " + directory + ": " + e.getMessage());
        }
    }
}
