package io.kdb.cli;

import io.kdb.api.ImportOptions;
import io.kdb.api.ImportReport;
import io.kdb.api.KdbException;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.ImportJob;
import io.kdb.cli.print.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code kdb import}. */
@Command(
        name = "import",
        sortOptions = false,
        description = {
            "Load CSV files into a table, which is created if it is missing.",
            "Each file is one commit. Without --db or --url the database is ./kdb-data."
        })
final class ImportCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";

    @ParentCommand
    @Nullable
    Main main;

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Delimited text in UTF-8, gzipped or not; - is the standard input.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--table", required = true, paramLabel = "NAME", description = "The table to load into.")
    String table = "";

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "Names for the file's columns.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--set", paramLabel = "COLUMN=VALUE", description = "Add a column with one value in every row.")
    Map<String, String> constants = new LinkedHashMap<>();

    @Option(names = "--type", paramLabel = "COLUMN=TYPE", description = "The type of a new table's column.")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--time-column", paramLabel = "NAME", description = "The time column of a new table.")
    @Nullable
    String timeColumn;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            converter = Delimiter.class,
            description = "The character between cells, or tab.")
    @Nullable
    Character delimiter;

    @Option(names = "--header", negatable = true, description = "Whether the first row holds names.")
    @Nullable
    Boolean header;

    @Option(names = "--dry-run", description = "Read and check everything, but change nothing.")
    boolean dryRun;

    @Mixin
    ConnectionOptions where = new ConnectionOptions();

    /** One character, or a name for the tab, which is awkward to type. */
    static final class Delimiter implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
                return '\t';
            }
            if (text.length() != 1) {
                throw new TypeConversionException("'" + text + "' is not one character, or tab");
            }
            return text.charAt(0);
        }
    }

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        ImportJob job = new ImportJob(options(), parameters());
        try (Connection connection = where.connect(dryRun ? DatabaseOptions::openIfPresent : DatabaseOptions::open)) {
            for (int i = 0; i < files.size(); i++) {
                try {
                    load(connection, files.get(i), job, streams);
                } catch (KdbException e) {
                    streams.err().println("Error: " + e.getMessage());
                    if (files.size() > 1 && !dryRun) {
                        streams.err()
                                .println("Loaded " + i + " of " + files.size() + " files, and nothing from "
                                        + files.get(i) + " on.");
                    }
                    return Main.FAILED;
                }
            }
        }
        return ExitCode.OK;
    }

    private void load(Connection connection, Path file, ImportJob job, Streams streams) throws IOException {
        boolean piped = file.toString().equals(STANDARD_INPUT);
        String name = piped ? "stdin" : file.toString();
        ImportReport report = piped ? connection.importFile(streams.in(), name, job) : connection.importFile(file, job);
        report.notices().forEach(notice -> streams.err().println(name + ": " + notice));
        streams.out()
                .write(String.format(
                        Locale.ROOT,
                        "%s %,d %s from %s into %s '%s'%n",
                        dryRun ? "would import" : "imported",
                        report.rows(),
                        report.rows() == 1 ? "row" : "rows",
                        name,
                        report.created() ? "the new table" : "table",
                        report.table()));
        streams.out().flush();
    }

    /** This command's own flags, as {@code /imp} names them. A server refuses one that it does not know. */
    private Map<String, List<String>> parameters() {
        CommandSpec command = Objects.requireNonNull(spec);
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        for (OptionSpec flag : command.commandLine().getParseResult().matchedOptionsSet()) {
            if (command.mixins().values().stream()
                    .noneMatch(mixin -> mixin.options().contains(flag))) {
                String name = flag.longestName().substring(2).replace('-', '_');
                parameters.put(
                        name.equals("table") ? "name" : name,
                        flag.getValue() instanceof Boolean on ? List.of(on.toString()) : flag.originalStringValues());
            }
        }
        return parameters;
    }

    private ImportOptions options() {
        ImportOptions options = ImportOptions.into(table).withColumns(columns).withDryRun(dryRun);
        for (Map.Entry<String, String> constant : constants.entrySet()) {
            options = options.withConstant(constant.getKey(), constant.getValue());
        }
        for (Map.Entry<String, String> type : types.entrySet()) {
            options = options.withType(type.getKey(), type.getValue());
        }
        options = timeColumn == null ? options : options.withTimeColumn(timeColumn);
        options = delimiter == null ? options : options.withDelimiter(delimiter);
        return header == null ? options : options.withHeader(header);
    }
}
