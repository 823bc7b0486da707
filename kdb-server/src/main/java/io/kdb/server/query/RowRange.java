package io.kdb.server.query;

import io.kdb.server.http.Parameters;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.VectorBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows that {@code limit} asks for: {@code N} is the first N, and {@code A,B} is rows A to B, counted from 1. */
final class RowRange {
    private static final Pattern FORM = Pattern.compile("(?:(\\d{1,18}), ?)?(\\d{1,18})");

    private final long skipped;
    private final long end;
    private long read;

    RowRange(@Nullable String limit) {
        if (limit == null) {
            skipped = 0;
            end = Long.MAX_VALUE;
            return;
        }
        Matcher parts = FORM.matcher(limit);
        if (!parts.matches()) {
            throw Parameters.invalid("limit is a number of rows, or a range such as 11,20; not '" + limit + "'");
        }
        skipped = parts.group(1) == null ? 0 : Math.max(0, Long.parseLong(parts.group(1)) - 1);
        end = Long.parseLong(parts.group(2));
    }

    /** Those rows of a result. The ones after them are not computed. */
    BatchCursor of(BatchCursor rows) {
        return () -> {
            while (read < end && rows.next() instanceof Batch batch) {
                int from = Math.clamp(skipped - read, 0, batch.size());
                int count = (int) Math.min(end - read, batch.size()) - from;
                read += batch.size();
                if (count == batch.size()) {
                    return batch;
                } else if (count > 0) {
                    return batch.slice(from, count, VectorBuffer.forColumns(batch.columns().length));
                }
            }
            return null;
        };
    }

    /** Reads the rest of that result, and returns how many rows it has in all. */
    long countAll(BatchCursor rows) {
        while (rows.next() instanceof Batch batch) {
            read += batch.size();
        }
        return read;
    }
}
