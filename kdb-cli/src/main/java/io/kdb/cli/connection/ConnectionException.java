package io.kdb.cli.connection;

import org.jspecify.annotations.Nullable;

/** A server cannot be reached, or has ended the session. A script must not go on, since its transaction is gone. */
public final class ConnectionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ConnectionException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
