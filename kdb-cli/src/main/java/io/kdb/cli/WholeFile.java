package io.kdb.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file so that its name holds either all of it or what was there before. */
final class WholeFile {
    private WholeFile() {}

    /** What the file is to hold. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    static void write(Path file, Content content) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a directory; name a file in it");
        }
        if (!Files.exists(file)) {
            replace(file.toAbsolutePath(), content);
        } else if (Files.isRegularFile(file)) {
            replace(file.toRealPath(), content);
        } else {
            // A pipe or a device must stay what it is.
            try (OutputStream out = Files.newOutputStream(file, WRITE)) {
                content.writeTo(out);
            }
        }
    }

    /** The draft's name starts with a dot, so that Spark and pyarrow pass over it. */
    private static void replace(Path file, Content content) throws IOException {
        Path directory = file.resolveSibling("");
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new IOException("cannot write " + file + ": its directory is missing or not writable");
        }
        Path draft = file.resolveSibling(".kdb-export-" + UUID.randomUUID());
        // For Ctrl-C.
        draft.toFile().deleteOnExit();
        try {
            try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                }
                content.writeTo(Channels.newOutputStream(channel));
                channel.force(false);
            }
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
