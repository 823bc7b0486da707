package io.kdb.store.backup;

import io.kdb.store.format.Manifest;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.util.Set;

/** The rule that a copy goes only where it can overwrite nothing. */
final class Directories {
    /** What an attempt leaves that got no further, and what a new file system has. */
    private static final Set<String> AS_GOOD_AS_NOTHING = Set.of("lock", "lost+found");

    private Directories() {}

    /** Fails unless a directory is missing or empty. */
    static void requireEmpty(Disk disk, Path directory, String verb) {
        if (!disk.exists(directory)) {
            return;
        }
        for (Path entry : disk.list(directory)) {
            if (!AS_GOOD_AS_NOTHING.contains(String.valueOf(entry.getFileName()))) {
                String content =
                        disk.exists(Manifest.fileIn(directory)) ? "a database" : "'" + entry.getFileName() + "'";
                throw new StoreException(
                        StoreException.Kind.INVALID,
                        "cannot " + verb + " " + directory + ": it holds " + content
                                + "; name a new or empty directory");
            }
        }
    }
}
