package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;

/** A row does not fit what was guessed from the start of its file, and might fit a guess from all of it. */
final class WrongGuessException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SqlException fault;

    WrongGuessException(SqlException fault) {
        super(fault);
        this.fault = fault;
    }

    /** The error for the user, if there is no second guess. */
    SqlException fault() {
        return fault;
    }
}
