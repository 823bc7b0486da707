package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.cli.print.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One run of the command in this process. */
public record Run(int status, String out, String err) {
    public static Run of(String... arguments) {
        return piped(new byte[0], arguments);
    }

    /** The words that run the command in a process of its own instead. */
    static List<String> command(String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + System.getProperty("kdb.jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "--class-path=" + System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(List.of(arguments));
        return words;
    }

    static Run piped(byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(Streams.of(new ByteArrayInputStream(input), out, err, false), arguments);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
