package io.kdb.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --db} of the commands that work on a database's files without opening it. */
final class DirectoryOption {
    @Option(
            names = "--db",
            paramLabel = "DIR",
            defaultValue = "${env:KDB_DB}",
            description = "The database's directory; ./kdb-data by default (KDB_DB).")
    @Nullable
    Path given;

    Path directory() {
        return given == null ? DatabaseOptions.DEFAULT_DIRECTORY : given;
    }
}
