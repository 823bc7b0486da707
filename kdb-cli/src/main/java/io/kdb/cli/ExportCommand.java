package io.kdb.cli;

import io.kdb.api.ExportTimes;
import io.kdb.api.Script;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.ExportJob;
import io.kdb.cli.connection.ExportJob.Format;
import io.kdb.cli.print.Streams;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code kdb export}. */
@Command(
        name = "export",
        sortOptions = false,
        description = {
            "Write a table, a view or a query's rows as Parquet or CSV.",
            "The file appears only once it is whole.",
            "Without --db or --url the database is ./kdb-data."
        })
final class ExportCommand implements Callable<Integer> {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    @ParentCommand
    @Nullable
    Main main;

    @Spec
    @Nullable
    CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "The file to write or replace; - is the standard output.")
    Path file = STANDARD_OUTPUT;

    @ArgGroup(multiplicity = "1")
    Source source = new Source();

    @Option(names = "--format", paramLabel = "FORMAT", description = "parquet or csv; by default the file's ending.")
    @Nullable
    Format format;

    @Option(
            names = "--times",
            paramLabel = "DIGITS",
            description = "For Parquet: micros (the default, which refuses a finer time), nanos or truncate.")
    @Nullable
    ExportTimes times;

    @Mixin
    ConnectionOptions where = new ConnectionOptions();

    /** Exactly one of these is given. */
    static final class Source {
        @Option(
                names = "--table",
                paramLabel = "NAME",
                description = "A table or a view. Stored rows are sorted by symbol and time.")
        @Nullable
        String table;

        @Option(
                names = {"-c", "--command"},
                paramLabel = "SQL",
                description = "One query, whose rows keep their order.")
        @Nullable
        String query;
    }

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        ExportJob job = job(streams);
        try (Connection connection = where.connect(DatabaseOptions::openExisting)) {
            // A statement that writes must not take effect only to be told that it has no rows.
            connection.execute("SET default_transaction_read_only = on").close();
            if (file.equals(STANDARD_OUTPUT)) {
                connection.export(job, streams.bytes());
            } else {
                WholeFile.write(file, out -> connection.export(job, out));
                report(streams);
            }
        }
        return ExitCode.OK;
    }

    private ExportJob job(Streams streams) {
        Format chosen = format != null ? format : formatOfName();
        if (chosen == Format.CSV && times != null) {
            throw misuse("--times is for Parquet; CSV has every digit");
        }
        if (chosen == Format.PARQUET && file.equals(STANDARD_OUTPUT) && streams.terminal()) {
            throw misuse("Parquet is not for a terminal; name a file, or redirect the output");
        }
        return new ExportJob(
                source.table != null ? source.table : onlyStatement(Objects.requireNonNull(source.query)),
                source.table != null,
                chosen,
                Objects.requireNonNullElse(times, ExportTimes.MICROS),
                notice -> streams.err().println("Notice: " + notice));
    }

    private Format formatOfName() {
        String name = file.toString().toUpperCase(Locale.ROOT);
        return Arrays.stream(Format.values())
                .filter(known -> name.endsWith("." + known))
                .findFirst()
                .orElseThrow(() -> misuse("'" + file + "' ends neither in .parquet nor in .csv; give --format"));
    }

    private String onlyStatement(String sql) {
        Script script = Script.of(new StringReader(sql));
        if (script.next() instanceof String statement && script.next() == null) {
            return statement;
        }
        throw misuse("-c takes exactly one query");
    }

    private void report(Streams streams) throws IOException {
        if (Files.isRegularFile(file)) {
            streams.err().printf(Locale.ROOT, "exported %,d bytes to %s%n", Files.size(file), file);
        }
    }

    private ParameterException misuse(String message) {
        return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
    }
}
