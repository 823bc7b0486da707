package io.kdb.cli;

import io.kdb.cli.connection.Imported;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file for the rows that an import skips. It is made before the load, so that no commit leaves rows with nowhere to
 * go, and removed if it stays empty. It never takes the place of another file.
 */
record RejectsFile(Path path) implements AutoCloseable {
    /** Without a {@code directory} it is beside the source, or in the working directory if that cannot be. */
    static RejectsFile reserve(Path source, @Nullable Path directory) throws IOException {
        Path parent = source.getParent();
        boolean beside = parent != null && Files.isRegularFile(source) && Files.isWritable(parent);
        Path place = directory != null
                ? Files.createDirectories(directory)
                : parent != null && beside ? parent : Path.of("");
        for (int copy = 1; ; copy++) {
            Path path = place.resolve(source.getFileName() + ".rejected" + (copy == 1 ? "" : "." + copy));
            try {
                return new RejectsFile(Files.createFile(path));
            } catch (FileAlreadyExistsException _) {
                // It has the rows of an earlier import.
            } catch (IOException e) {
                throw new IOException("cannot create " + path + " for skipped rows; --rejects names another place", e);
            }
        }
    }

    /** Writes the rows under the file's header, so that they can be mended and imported. */
    void write(Imported report) throws IOException {
        try (Writer out = Files.newBufferedWriter(path)) {
            if (!report.rejected().isEmpty() && !report.header().isEmpty()) {
                out.write(report.header() + "\n");
            }
            for (Imported.RejectedRow row : report.rejected()) {
                out.write(row.text() + "\n");
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (Files.size(path) == 0) {
            Files.delete(path);
        }
    }
}
