package io.kdb.cli;

import io.kdb.api.CheckReport;
import io.kdb.api.Database;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** {@code kdb check}. */
@Command(
        name = "check",
        description = {
            "Verify every byte of a database or a backup, and list the damaged files.",
            "It changes nothing, and the database may be in use. The exit status is 1 if there is damage."
        })
final class CheckCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @Mixin
    DirectoryOption database = new DirectoryOption();

    @Override
    public Integer call() throws IOException {
        CheckReport report = Database.check(database.directory());
        List<CheckReport.DamagedFile> damaged = report.damagedFiles();
        Writer out = Objects.requireNonNull(main).streams().out();
        if (damaged.isEmpty()) {
            out.write("%s is sound: checked %s%n".formatted(database.directory(), Quantities.inWords(report.bytes())));
            return ExitCode.OK;
        }
        for (CheckReport.DamagedFile file : damaged) {
            out.write(describe(file) + System.lineSeparator());
        }
        out.write("%s has %s damaged file(s)%n".formatted(database.directory(), damaged.size()));
        return Main.FAILED;
    }

    private static String describe(CheckReport.DamagedFile file) {
        String owner = Stream.of(
                        Map.entry("table", file.table()),
                        Map.entry("partition", file.partition()),
                        Map.entry("column", file.column()))
                .filter(part -> !part.getValue().isEmpty())
                .map(part -> part.getKey() + " '" + part.getValue() + "'")
                .collect(Collectors.joining(", "));
        return owner.isEmpty() ? file.message() : owner + ": " + file.message();
    }
}
