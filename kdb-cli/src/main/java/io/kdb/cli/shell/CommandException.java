package io.kdb.cli.shell;

/** A backslash command cannot do what it was asked. The message says what to do instead. */
final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CommandException(String message) {
        super(message);
    }
}
