package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What Jazzer calls, in a JVM of its own. A finding does not end the run. Findings of one kind share a file, which has the
 * shortest of their inputs.
 */
public final class FuzzProcess {
    private static final int FRAMES_OF_A_KIND = 2;
    private static final int LETTERS_OF_A_KIND = 48;
    private static final Map<String, Integer> SHORTEST = new HashMap<>();

    private static Target target;
    private static Path findings;

    private FuzzProcess() {}

    /** The arguments are the target's class and the folder for findings. */
    public static void fuzzerInitialize(String[] arguments) throws ReflectiveOperationException {
        target = Class.forName(arguments[0])
                .asSubclass(Target.class)
                .getDeclaredConstructor()
                .newInstance();
        findings = Path.of(arguments[1]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            target.probe(input);
        } catch (IOException | RuntimeException | Error finding) {
            String kind = kindOf(finding);
            if (input.length < SHORTEST.getOrDefault(kind, Integer.MAX_VALUE)) {
                SHORTEST.put(kind, input.length);
                StringWriter trace = new StringWriter();
                finding.printStackTrace(new PrintWriter(trace));
                String report = "input: " + target.show(input) + "\n" + kind + "\n" + trace;
                Files.write(findings.resolve("%08x.txt".formatted(kind.hashCode())), report.getBytes(UTF_8));
            }
        }
    }

    /** The first cause and where it arose; for a target's own complaint, also the start of its words. */
    private static String kindOf(Throwable finding) {
        Throwable cause = finding;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String words = cause instanceof AssertionError
                ? String.valueOf(cause.getMessage()).replaceAll("[^\\p{Alpha}.]+", " ")
                : "";
        return Stream.of(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.kdb."))
                .limit(FRAMES_OF_A_KIND)
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .collect(Collectors.joining(
                        " < ",
                        cause.getClass().getSimpleName() + " at ",
                        " " + words.substring(0, Math.min(words.length(), LETTERS_OF_A_KIND))));
    }
}
