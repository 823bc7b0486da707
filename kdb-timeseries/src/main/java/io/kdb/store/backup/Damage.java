package io.kdb.store.backup;

import java.nio.file.Path;

/**
 * A file that is not what was written.
 *
 * @param message names the file and the cause
 */
public record Damage(Path file, Owner owner, String message) {
    /** Whose data a file holds. A part is empty where it does not apply, or is not known. */
    public record Owner(String table, String partition, String column) {
        static final Owner NONE = new Owner("", "", "");
    }
}
