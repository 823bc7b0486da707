package io.kdb.store.io;

/** A failure of the store. Its message is fit for a user, and names the file where there is one. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong, as far as a caller can act on it. */
    public enum Kind {
        /** Stored bytes are not what was written. */
        DAMAGED,
        /** A later release wrote the files. */
        NEWER_FORMAT,
        /** The operating system refused or failed an operation. */
        IO,
        /** There is no room for a write. */
        DISK_FULL,
        /** The heap has no room for a write. */
        OUT_OF_MEMORY,
        /** A commit failed on its way to the disk, and may be there when the database is next opened. */
        OUTCOME_UNKNOWN,
        /** The directory is open elsewhere. */
        IN_USE,
        /** A table would have more columns than it may. */
        TOO_WIDE,
        /** An earlier commit changed the same thing; the caller may try again. */
        CONFLICT,
        /** The store has been closed. */
        CLOSED,
        /** The request makes no sense, and changed nothing. */
        INVALID
    }

    private final Kind kind;

    public StoreException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public StoreException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the disk is full or failing, which may pass. */
    public boolean isDiskFailure() {
        return kind == Kind.IO || kind == Kind.DISK_FULL || kind == Kind.OUTCOME_UNKNOWN;
    }
}
