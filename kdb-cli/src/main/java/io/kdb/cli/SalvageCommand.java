package io.kdb.cli;

import io.kdb.api.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** {@code kdb salvage}. */
@Command(
        name = "salvage",
        description = {
            "Give up the commits from the damage in a log onwards, so that the database opens again.",
            "Their files are kept in a new folder. A sound log is left as it is."
        })
final class SalvageCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Mixin
    DirectoryOption database = new DirectoryOption();

    @Override
    public Integer call() throws IOException {
        Path directory = database.directory();
        String outcome = Database.salvage(directory)
                .map(aside -> directory + " has the commits before the damage; the files of the rest are in " + aside)
                .orElse("the log of " + directory + " is sound; nothing was changed");
        Objects.requireNonNull(main).streams().out().write(outcome + System.lineSeparator());
        return ExitCode.OK;
    }
}
