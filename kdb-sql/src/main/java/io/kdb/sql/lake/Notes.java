package io.kdb.sql.lake;

import io.kdb.store.format.CheckedFile;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import io.kdb.store.io.Disk;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The small files in which a server describes what it has in a lake. Each is replaced whole, and durably. */
record Notes(Disk disk) {
    private static final CheckedFile FILE = new CheckedFile("lake's note", "KDBN");

    /** Null if there is no such file. */
    <T> @Nullable T read(Path file, Function<Decoder, T> reader) {
        return disk.exists(file) ? FILE.decode(file, disk.read(file), reader) : null;
    }

    void write(Path file, Consumer<Encoder> writer) {
        FILE.replace(disk, file, writer);
    }
}
