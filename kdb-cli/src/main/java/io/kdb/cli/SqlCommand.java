package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.cli.connection.Connection;
import io.kdb.cli.print.Format;
import io.kdb.cli.print.ScriptRunner;
import io.kdb.cli.print.Streams;
import io.kdb.cli.print.TableShape;
import io.kdb.cli.shell.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code kdb sql}. */
@Command(
        name = "sql",
        sortOptions = false,
        description = {
            "Run SQL from a flag, a file or a pipe, or at a prompt.",
            "Without --db or --url the database is temporary."
        })
final class SqlCommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    Main main;

    @ArgGroup
    Source source = new Source();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    @Option(names = "--keep-going", description = "Go on after a statement fails.")
    boolean keepGoing;

    @Option(names = "--sample", description = "First load the sample tables, if the database is empty.")
    boolean sample;

    @Mixin
    ConnectionOptions where = new ConnectionOptions();

    /** At most one of these is given. */
    static final class Source {
        @Option(
                names = {"-c", "--command"},
                paramLabel = "SQL",
                description = "The statements to run.")
        @Nullable
        String text;

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "A file of statements, in UTF-8; - is the standard input.")
        @Nullable
        Path file;
    }

    @Override
    public Integer call() throws IOException {
        Streams streams = Objects.requireNonNull(main).streams();
        boolean prompts = streams.terminal() && source.text == null && source.file == null;
        try (Reader text = open(streams);
                Connection connection = where.connect(DatabaseOptions::openOrTemporary)) {
            if (sample) {
                SampleData.loadInto(connection, streams.err());
            }
            boolean succeeded = true;
            if (prompts) {
                Shell.run(connection, format, where.describe());
            } else {
                succeeded = new ScriptRunner(connection, format.printer(streams, TableShape.UNBOUNDED))
                        .run(text, keepGoing);
            }
            if (connection.inTransaction()) {
                streams.err().println("Notice: the transaction was still open, and has been rolled back");
            }
            return succeeded ? ExitCode.OK : Main.FAILED;
        }
    }

    private Reader open(Streams streams) throws IOException {
        if (source.text != null) {
            return new StringReader(source.text);
        }
        Path file = source.file;
        if (file != null && Files.isDirectory(file)) {
            throw new IOException(file + " is a directory");
        }
        InputStream bytes = file == null || file.toString().equals("-") ? streams.in() : Files.newInputStream(file);
        // Given a decoder rather than a charset, the reader reports bad bytes and does not replace them.
        return new InputStreamReader(bytes, UTF_8.newDecoder());
    }
}
