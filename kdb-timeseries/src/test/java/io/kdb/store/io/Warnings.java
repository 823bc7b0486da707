package io.kdb.store.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** Catches what is logged. */
public final class Warnings {
    private Warnings() {}

    /** The warnings that are logged while an action runs. */
    public static List<String> during(Runnable action) {
        PrintStream stderr = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(stderr);
        }
        return log.toString(UTF_8).lines().filter(line -> line.contains("WARN")).toList();
    }
}
