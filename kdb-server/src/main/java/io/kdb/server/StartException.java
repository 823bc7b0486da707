package io.kdb.server;

/** Why a {@link Server} did not start, in one line for its operator. */
public final class StartException extends RuntimeException {
    StartException(String message) {
        super(message);
    }

    StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
