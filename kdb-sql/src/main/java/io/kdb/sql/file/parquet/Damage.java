package io.kdb.sql.file.parquet;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The errors for bytes that are not what the format promises. */
final class Damage {
    interface Decoding<T extends @Nullable Object> {
        T run() throws IOException;
    }

    private Damage() {}

    static SqlException of(String sign) {
        return new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "the file is damaged: " + sign);
    }

    /**
     * Runs the library on a file's bytes. It trusts them, so damage shows as whatever exception it runs into, and a
     * damaged count as a request for an array that no heap holds.
     */
    static <T extends @Nullable Object> T guard(String subject, Decoding<T> decoding) throws IOException {
        try {
            return decoding.run();
        } catch (SqlException e) {
            throw e;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            throw of(subject + " cannot be decoded").causedBy(e);
        }
    }
}
