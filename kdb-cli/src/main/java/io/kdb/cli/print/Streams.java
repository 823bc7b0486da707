package io.kdb.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * A command's input and outputs, in UTF-8 whatever the locale. Results go to {@code out}, which is buffered; progress,
 * notices and errors go to {@code err}.
 *
 * @param bytes what lies under {@code out}, with no buffer
 * @param terminal whether a person is at both the input and the output
 */
public record Streams(InputStream in, Writer out, OutputStream bytes, PrintWriter err, boolean terminal) {
    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    public static Streams standard() {
        Console console = System.console();
        // System.out would swallow a failed write, and the command would run on into a closed pipe or a full disk.
        return of(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                System.err,
                console != null && console.isTerminal());
    }

    public static Streams of(InputStream in, OutputStream out, OutputStream err, boolean terminal) {
        return new Streams(
                in,
                new BufferedWriter(new OutputStreamWriter(out, UTF_8)),
                out,
                new PrintWriter(err, true, UTF_8),
                terminal);
    }
}
