package io.kdb.sql.view.refresh;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What VERIFY found.
 *
 * @param differences in the order of time and key
 */
public record Verdict(String summary, List<Difference> differences) {
    /**
     * A time and a key of the view, each absent if it has none, under which it differs from its query. A row with a wrong
     * value is both missing and unexpected.
     */
    public record Difference(
            @Nullable Long bucket, @Nullable String key, long missing, long unexpected) {}
}
