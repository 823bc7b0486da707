package io.kdb.bench.engine;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** Operations on a folder with all that is in it. */
public final class Folders {
    private Folders() {}

    public static void delete(Path folder) throws IOException {
        try (var paths = Files.walk(folder)) {
            for (Path path : paths.toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    /** The space taken on disk. Java knows only a file's length, which overstates a sparse one. */
    static long bytes(Path folder) throws IOException {
        Process du = new ProcessBuilder("du", "-sk", folder.toString())
                .redirectError(Redirect.INHERIT)
                .start();
        try (var output = new Scanner(du.inputReader())) {
            return output.nextLong() * 1024;
        }
    }
}
