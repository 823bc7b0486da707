package io.kdb.cli;

import io.kdb.api.ImportOptions;
import io.kdb.api.KdbException;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.ImportJob;
import io.kdb.cli.connection.Imported;
import io.kdb.cli.print.Progress;
import io.kdb.cli.print.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code kdb import}. */
@Command(
        name = "import",
        sortOptions = false,
        description = {
            "Load files into a table, which is created if it is missing.",
            "Each file or folder is one commit. Without --db or --url the database is ./kdb-data."
        })
final class ImportCommand implements Callable<Integer> {
    private static final String STANDARD_INPUT = "-";
    private static final int REASONS_SHOWN = 10;

    @ParentCommand
    @Nullable
    Main main;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "CSV, TSV, JSON Lines, line protocol or Parquet, also as .gz or .zip, or a folder of Parquet; - is the standard input.")
    List<Path> files = new ArrayList<>();

    @Mixin
    ImportFlags flags = new ImportFlags();

    @Option(
            names = "--rejects",
            paramLabel = "DIR",
            description = "Where skipped rows are saved; by default beside their file.")
    @Nullable
    Path rejects;

    @Mixin
    ConnectionOptions where = new ConnectionOptions();

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        ImportOptions options = flags.options();
        try (Connection connection =
                where.connect(flags.dryRun ? DatabaseOptions::openIfPresent : DatabaseOptions::open)) {
            for (int i = 0; i < files.size(); i++) {
                try {
                    load(connection, files.get(i), options, streams);
                } catch (KdbException e) {
                    streams.err().println("Error: " + e.getMessage());
                    if (files.size() > 1 && !flags.dryRun) {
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

    private void load(Connection connection, Path file, ImportOptions options, Streams streams) throws IOException {
        boolean piped = file.toString().equals(STANDARD_INPUT);
        String name = piped ? "stdin" : file.toString();
        boolean saves = flags.onError == ImportFlags.OnError.SKIP && !flags.dryRun;
        try (RejectsFile saved = saves ? RejectsFile.reserve(Path.of(name), rejects) : null) {
            Imported report;
            try (Progress progress = new Progress(
                    streams,
                    name,
                    piped || Files.isDirectory(file) ? 0 : file.toFile().length())) {
                ImportJob job = new ImportJob(options, flags.parameters(), progress);
                report = piped ? connection.importFile(streams.in(), name, job) : connection.importFile(file, job);
            }
            report.notices().forEach(notice -> streams.err().println(name + ": " + notice));
            report.rejected().stream()
                    .limit(REASONS_SHOWN)
                    .forEach(row -> streams.err().println(name + ": skipped " + row.reason()));
            streams.out().write(summary(report, name, saved) + System.lineSeparator());
            streams.out().flush();
            if (saved != null) {
                saved.write(report);
            }
        }
    }

    private String summary(Imported report, String name, @Nullable RejectsFile saved) {
        String loaded = (flags.dryRun ? "would import " : "imported ") + rows(report.rows()) + " from " + name
                + " into " + (report.created() ? "the new table '" : "table '") + report.table() + "'";
        if (report.rejected().isEmpty()) {
            return loaded;
        }
        String skipped = rows(report.rejected().size());
        return loaded
                + (saved == null ? ", and skip " + skipped : "; skipped " + skipped + ", saved in " + saved.path());
    }

    private static String rows(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
    }
}
