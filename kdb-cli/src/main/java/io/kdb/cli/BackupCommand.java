package io.kdb.cli;

import io.kdb.api.BackupReport;
import io.kdb.api.Database;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code kdb backup}. */
@Command(
        name = "backup",
        sortOptions = false,
        description = {
            "Copy a database, even while it is in use.",
            "It reads the database's files, so run it on the server's machine, with --db."
        })
final class BackupCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "DIR",
            description = "A new or empty directory, or this database's last backup, which gets only what is new.")
    @Nullable
    Path to;

    @Mixin
    DirectoryOption database = new DirectoryOption();

    @Override
    public Integer call() throws IOException {
        BackupReport report = Database.backup(database.directory(), Objects.requireNonNull(to));
        Writer out = Objects.requireNonNull(main).streams().out();
        out.write("backed up %s to %s: copied %s of %s%n"
                .formatted(
                        database.directory(),
                        to,
                        Quantities.inWords(report.copiedBytes()),
                        Quantities.inWords(report.bytes())));
        return ExitCode.OK;
    }
}
