package io.kdb.api;

import io.kdb.store.backup.Copied;

/** What {@link Database#backup} did. */
public final class BackupReport {
    private final Copied copied;

    BackupReport(Copied copied) {
        this.copied = copied;
    }

    /** The size of the backup. */
    public long bytes() {
        return copied.bytes();
    }

    /** How much of that was not there yet. */
    public long copiedBytes() {
        return copied.writtenBytes();
    }
}
