package io.kdb.sql.error;

import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The texts that SQL keeps in the store's catalog. Their checksums show that they are as written, not that they make sense. */
public final class StoredText {
    /** Sound SQL can meet these while it is parsed. */
    private static final Set<SqlState> LIMITS =
            Set.of(SqlState.OUT_OF_MEMORY, SqlState.PROGRAM_LIMIT_EXCEEDED, SqlState.STATEMENT_TOO_COMPLEX);

    private StoredText() {}

    /**
     * Decodes one, or reports damage.
     *
     * @param subject what the text describes, such as {@code a view}
     * @param text null if it is missing
     */
    public static <T> T decode(String subject, @Nullable String text, Function<String, T> decoder) {
        if (text == null) {
            throw damaged(subject);
        }
        try {
            return decoder.apply(text);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ClassCastException e) {
            throw damaged(subject).causedBy(e);
        } catch (SqlException e) {
            throw LIMITS.contains(e.state()) ? e : damaged(subject).causedBy(e);
        }
    }

    public static SqlException damaged(String subject) {
        return new SqlException(
                SqlState.DATA_CORRUPTED,
                "the manifest or the log is damaged: what it says of " + subject + " makes no sense; restore a backup");
    }
}
