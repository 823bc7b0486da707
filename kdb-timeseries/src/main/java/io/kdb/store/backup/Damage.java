package io.kdb.store.backup;

import java.nio.file.Path;

/**
 * A file that is not what was written.
 *
 * @param message names the file and the cause
 */
public record Damage(Path file, Owner owner, String message) {}
