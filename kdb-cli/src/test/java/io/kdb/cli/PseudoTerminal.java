package io.kdb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The command in a process of its own, at a terminal that util-linux's {@code script} makes. */
final class PseudoTerminal implements AutoCloseable {
    private static final Path SCRIPT = Path.of("/usr/bin/script");
    private static final long PATIENCE_SECONDS = 60;
    private static final String ESCAPES = "\033(\\[[0-?]*[ -/]*[@-~]|[=>]|\\(B)|\r";

    /** What JLine sends as it starts to read a line. */
    private static final String READING = "\033[?2004h";

    private final Process process;
    private final StringBuilder output = new StringBuilder();
    private int seen;

    PseudoTerminal(Path home, int columns, int rows, String... arguments) throws IOException {
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(SCRIPT), "needs " + SCRIPT);
        Path launcher = Files.writeString(
                home.resolve("launch.sh"),
                "stty cols %d rows %d; exec %s"
                        .formatted(
                                columns,
                                rows,
                                Run.command(arguments).stream()
                                        .map(word -> "'" + word.replace("'", "'\\''") + "'")
                                        .collect(Collectors.joining(" "))));
        ProcessBuilder builder =
                new ProcessBuilder(SCRIPT.toString(), "-qfec", "exec sh " + launcher.getFileName(), "/dev/null");
        builder.environment().keySet().removeIf(name -> name.startsWith("KDB_") || name.equals("NO_COLOR"));
        builder.environment().put("TERM", "xterm");
        builder.environment().put("SHELL", "/bin/sh");
        builder.environment().put("HOME", home.toString());
        process = builder.directory(home.toFile()).redirectErrorStream(true).start();
        Thread.ofPlatform().daemon().start(this::collect);
    }

    void type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Types a line, and returns what is shown up to the next prompt. */
    String enter(String line) throws IOException, InterruptedException {
        type(line + "\r");
        return awaitPrompt();
    }

    String awaitPrompt() throws InterruptedException {
        return await(READING);
    }

    /** Waits for some output, and returns what came up to it, without escape sequences. */
    synchronized String await(String text) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (output.indexOf(text, seen) < 0) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError(
                        "no '" + text + "' in: " + output.substring(seen).replace('\033', '~'));
            }
            wait(1000);
        }
        int from = seen;
        seen = output.indexOf(text, seen) + text.length();
        return output.substring(from, seen).replaceAll(ESCAPES, "");
    }

    /** All output so far, as it was sent. */
    synchronized String raw() {
        return output.toString();
    }

    int exitStatus() throws InterruptedException {
        return process.waitFor();
    }

    private void collect() {
        char[] block = new char[4096];
        try (Reader text = process.inputReader(UTF_8)) {
            for (int count = text.read(block); count >= 0; count = text.read(block)) {
                synchronized (this) {
                    output.append(block, 0, count);
                    notifyAll();
                }
            }
        } catch (IOException _) {
            // The process has been ended.
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
