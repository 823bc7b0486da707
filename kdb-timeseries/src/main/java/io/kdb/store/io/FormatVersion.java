package io.kdb.store.io;

import java.nio.file.Path;

/**
 * The version of the storage format, which every stored file starts with. A release that raises it goes on reading all
 * earlier ones, and writes a manifest of its own version before anything else. What finds and checks the version in a
 * file never changes, so that any release can tell a newer file from a damaged one.
 */
public final class FormatVersion {
    public static final int CURRENT = 1;

    private FormatVersion() {}

    /** Fails if a file is of a version that this release does not know yet. */
    public static void refuseNewer(int version, String description, Path file) {
        if (version > CURRENT) {
            throw new StoreException(
                    StoreException.Kind.NEWER_FORMAT,
                    "the " + description + " " + file + " was written by a newer KDB: it has format version " + version
                            + ", and this release reads up to " + CURRENT + "; open the database with a newer release");
        }
    }
}
