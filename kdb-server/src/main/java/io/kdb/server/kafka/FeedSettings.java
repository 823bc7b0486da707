package io.kdb.server.kafka;

import io.kdb.sql.file.cell.TimeForm;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a feed reads.
 *
 * @param partitions those of each topic that are read
 * @param unit that of times that are numbers, if it was given
 * @param clientFile the client's own settings
 * @param acceptedGap the code of a {@link Gap} to go on after
 */
public record FeedSettings(
        String brokers,
        Set<String> lineTopics,
        Map<String, String> tablesOfJsonTopics,
        IntPredicate partitions,
        TimeForm.@Nullable Unit unit,
        @Nullable Path clientFile,
        @Nullable String acceptedGap) {
    SortedSet<String> topics() {
        SortedSet<String> all = new TreeSet<>(lineTopics);
        all.addAll(tablesOfJsonTopics.keySet());
        return all;
    }
}
