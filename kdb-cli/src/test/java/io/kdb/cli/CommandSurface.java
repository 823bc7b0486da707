package io.kdb.cli;

import io.kdb.cli.print.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands, with their flags, arguments and environment variables. */
final class CommandSurface {
    private static final Pattern FLAG_VARIABLE = Pattern.compile("env:(\\w+)");

    /** The variables that stand for no flag are found where Java or the launcher reads them. */
    private static final Pattern OTHER_VARIABLE = Pattern.compile("(?:getenv\\([^\"\\n]*\"|\\$\\{?)(KDB_\\w+)");

    private static final List<Path> READERS =
            List.of(Path.of("src/main/java"), Path.of("src/archive/bin"), Path.of("../config"));

    private CommandSurface() {}

    static List<String> lines() throws IOException {
        List<String> lines = new ArrayList<>();
        add(Main.commands(Streams.standard()).getCommandSpec(), lines);
        for (Path root : READERS) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    variables(OTHER_VARIABLE, Files.readString(file)).forEach(name -> lines.add("variable " + name));
                }
            }
        }
        return lines;
    }

    private static void add(CommandSpec command, List<String> lines) {
        String name = command.qualifiedName();
        lines.add(name + " requires "
                + command.requiredArgs().stream()
                        .flatMap(CommandSurface::spellings)
                        .sorted()
                        .toList());
        for (ArgSpec argument : command.args()) {
            spellings(argument)
                    .forEach(spelling ->
                            traits(argument).forEach(trait -> lines.add(name + " " + spelling + " " + trait)));
        }
        command.subcommands().values().forEach(subcommand -> add(subcommand.getCommandSpec(), lines));
    }

    private static Stream<String> spellings(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option)) {
            return Stream.of("argument " + ((PositionalParamSpec) argument).index());
        }
        Stream<String> negated = Stream.of(option.names())
                .filter(_ -> option.negatable())
                .map(name -> option.command().negatableOptionTransformer().makeNegative(name, option.command()));
        return Stream.concat(Stream.of(option.names()), negated);
    }

    private static List<String> traits(ArgSpec argument) {
        List<String> traits = new ArrayList<>();
        traits.add("takes " + argument.arity() + " value(s)");
        if (argument.isMultiValue()) {
            traits.add("may be repeated");
        }
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(word -> traits.add("may be " + word.toLowerCase(Locale.ROOT)));
        }
        variables(FLAG_VARIABLE, argument.defaultValueString(false))
                .forEach(variable -> traits.add("may come from " + variable));
        return traits;
    }

    private static Stream<String> variables(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
