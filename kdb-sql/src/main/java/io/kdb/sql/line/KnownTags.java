package io.kdb.sql.line;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the dictionaries of tags from one write for the next. Where a feed has many symbols, a write has few rows of
 * each, and would spend most of its time on meeting them anew.
 */
public final class KnownTags {
    private static final int MOST_DICTIONARIES = 16;

    /** Fewer values than this are soon met again, and would only push other dictionaries out. */
    private static final int LEAST_VALUES = 64;

    private final long maxBytes;

    /** Those that no write is using, the longest idle first. */
    private final List<Idle> idle = new ArrayList<>();

    private record Idle(String table, String tag, TagDictionary dictionary) {}

    /** Keeps about so many bytes at most. */
    public KnownTags(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Takes over the dictionaries of lines that have been written, and will not be used again. */
    public void learnFrom(List<TableLines> written) {
        for (TableLines lines : written) {
            for (LineColumn column : lines.columns()) {
                if (column.tags().texts().size() > LEAST_VALUES && column.tags().bytes() <= maxBytes) {
                    keep(new Idle(lines.name(), column.name(), column.tags()));
                }
            }
        }
    }

    /** A dictionary for the caller alone; an empty one if none is idle. */
    synchronized TagDictionary take(String table, String tag) {
        for (int i = idle.size() - 1; i >= 0; i--) {
            if (idle.get(i).table.equals(table) && idle.get(i).tag.equals(tag)) {
                return idle.remove(i).dictionary;
            }
        }
        return new TagDictionary();
    }

    private synchronized void keep(Idle newest) {
        idle.add(newest);
        long bytes = 0;
        for (Idle each : idle) {
            bytes += each.dictionary.bytes();
        }
        while (idle.size() > MOST_DICTIONARIES || bytes > maxBytes) {
            bytes -= idle.removeFirst().dictionary.bytes();
        }
    }
}
