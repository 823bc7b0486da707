package io.kdb.api;

import io.kdb.sql.budget.MemoryBudget;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.ScriptSplitter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The statements of a text, one at a time. It never waits for text past the semicolon that ends a statement. */
public final class Script {
    private final ScriptSplitter splitter;
    private boolean unreadable;

    Script(Reader text, ParseLimits limits) {
        MemoryBudget memory = new MemoryBudget(
                Executor.heapShare(),
                "reading the statement takes more than half of the heap (%s); split it, or raise -Xmx");
        splitter = new ScriptSplitter(text, limits, memory::reserve);
    }

    /** Splits a text without a session, and so without a limit on a statement's size. The caller closes the reader. */
    public static Script of(Reader text) {
        return new Script(text, new ParseLimits(Integer.MAX_VALUE, 0));
    }

    /** Whether a text leaves no statement, quote or comment open, so that a prompt need not ask for another line. */
    public static boolean isComplete(String text) {
        return KdbException.guard(() -> ScriptSplitter.isComplete(text));
    }

    /**
     * The next statement, from its first word and without its semicolon, or {@code null} after the last.
     *
     * @throws KdbException for a statement that is too long, after which the script goes on if its end is near; or if the text cannot be
     *     read, which ends the script
     */
    public @Nullable String next() {
        return unreadable ? null : KdbException.guard(this::read).orElse(null);
    }

    private Optional<String> read() {
        try {
            return splitter.next();
        } catch (UncheckedIOException e) {
            unreadable = true;
            String cause = e.getCause() instanceof CharacterCodingException
                    ? "it holds bytes that are not valid in its encoding"
                    : String.valueOf(e.getMessage());
            throw new SqlException(SqlState.IO_ERROR, "cannot read the script: " + cause).causedBy(e);
        }
    }
}
