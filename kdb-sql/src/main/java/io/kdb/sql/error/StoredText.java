package io.kdb.sql.error;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The texts that SQL keeps in the store's catalog. Their checksums show that they are as written, not that they make sense. */
public final class StoredText {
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
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw damaged(subject).causedBy(e);
        }
    }

    private static SqlException damaged(String subject) {
        return new SqlException(
                SqlState.DATA_CORRUPTED,
                "the manifest or the log is damaged: what it says of " + subject + " makes no sense; restore a backup");
    }
}
