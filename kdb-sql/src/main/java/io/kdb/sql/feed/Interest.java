package io.kdb.sql.feed;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a subscriber asks for.
 *
 * @param name a table or a materialized view
 * @param symbols values of its key column, or null for all
 * @param from the earliest time. Without it a snapshot has each symbol's last row, and changes are not limited in time.
 */
public record Interest(
        String name,
        @Nullable Set<String> symbols,
        @Nullable Long from) {}
