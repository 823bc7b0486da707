package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.cli.print.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;

/** One run of the command in this process. */
record Run(int status, String out, String err) {
    static Run of(String... arguments) {
        return piped(new byte[0], arguments);
    }

    static Run piped(byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(Streams.of(new ByteArrayInputStream(input), out, err, false), arguments);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
