package io.kdb.cli;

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

/** {@code kdb restore}. */
@Command(
        name = "restore",
        sortOptions = false,
        description = "Verify a backup, and make a database of it in a new or empty directory.")
final class RestoreCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Option(names = "--from", required = true, paramLabel = "DIR", description = "What kdb backup wrote.")
    @Nullable
    Path from;

    @Mixin
    DirectoryOption database = new DirectoryOption();

    @Override
    public Integer call() throws IOException {
        Database.restore(Objects.requireNonNull(from), database.directory());
        Writer out = Objects.requireNonNull(main).streams().out();
        out.write("restored %s from %s%n".formatted(database.directory(), from));
        return ExitCode.OK;
    }
}
