package io.kdb.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code kdb completion}. */
@Command(
        name = "completion",
        description = "Print a script that completes commands and flags in bash and zsh: source <(kdb completion)")
final class CompletionCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public void run() {
        CommandLine kdb = Objects.requireNonNull(spec).root().commandLine();
        kdb.getOut().print(AutoComplete.bash(kdb.getCommandName(), kdb));
        kdb.getOut().flush();
    }
}
