package io.kdb.sql.session;

/** Where a session stands between BEGIN and COMMIT. */
public enum TransactionStatus {
    IDLE,
    OPEN,
    /** A statement has failed, and only a rollback helps. */
    FAILED
}
