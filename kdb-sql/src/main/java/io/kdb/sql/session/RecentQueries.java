package io.kdb.sql.session;

import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Query;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The queries that any session has sent lately, by their text, so that one which comes again is not parsed or planned anew. */
final class RecentQueries {
    static final int MOST_QUERIES = 128;
    static final int LONGEST_TEXT = 4096;

    private final ParseLimits limits;

    /** The least recently used is first. */
    private final SequencedMap<String, Entry> entries = new LinkedHashMap<>(2 * MOST_QUERIES, 0.75f, true);

    record Entry(Parser.Parsed parsed, PlanSlot plans) {}

    RecentQueries(ParseLimits limits) {
        this.limits = limits;
    }

    /** Takes any statement, but keeps only queries: the others seldom come twice, and may hold a password. */
    Entry parse(String sql) {
        boolean isShort = sql.length() <= LONGEST_TEXT;
        if (isShort && find(sql) instanceof Entry known) {
            return known;
        }
        Entry entry = new Entry(Parser.parse(sql, limits), new PlanSlot());
        if (isShort && entry.parsed.statement() instanceof Query) {
            keep(sql, entry);
        }
        return entry;
    }

    private synchronized @Nullable Entry find(String sql) {
        return entries.get(sql);
    }

    private synchronized void keep(String sql, Entry entry) {
        entries.put(sql, entry);
        if (entries.size() > MOST_QUERIES) {
            entries.pollFirstEntry();
        }
    }
}
