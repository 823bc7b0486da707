package io.kdb.sql.line;

import static io.kdb.sql.line.LineErrors.malformed;

import io.kdb.sql.file.cell.Words;
import java.util.Arrays;

/**
 * Finds the parts of one line, and leaves their meaning to {@link LineParser}. The text that it is given ends with a line
 * feed, so that only an escape or a string can run past the end.
 *
 * <pre>
 * table[,tag=value]... field=value[,field=value]... [time]
 * </pre>
 */
final class LineScanner {
    /** The line goes on in text that has yet to come. */
    static final int UNFINISHED = -1;

    private byte[] bytes = {};
    private int limit;

    /** Three places for each tag and then each field: the start of its key, its equals sign and the end of its value. */
    private int[] pairs = new int[3 * 16];

    int pairCount;
    int tagCount;
    int tableStart;
    int tableEnd;
    int timeStart;
    int timeEnd;

    /** The line feeds inside the line, in strings or behind backslashes. */
    int innerBreaks;

    void open(byte[] text, int end) {
        bytes = text;
        limit = end;
    }

    int keyStart(int pair) {
        return pairs[3 * pair];
    }

    int keyEnd(int pair) {
        return pairs[3 * pair + 1];
    }

    int valueEnd(int pair) {
        return pairs[3 * pair + 2];
    }

    /** Returns where the next line starts, or {@link #UNFINISHED}. A blank line or a comment has no pairs. */
    int scan(int from) {
        pairCount = 0;
        innerBreaks = 0;
        tableStart = skipBlanks(from);
        if (bytes[tableStart] == '#' || bytes[tableStart] == '\n') {
            return lineFeed(tableStart) + 1;
        }
        tableEnd = wordEnd(tableStart);
        if (tableEnd == tableStart) {
            throw malformed("the line does not start with the name of a table");
        }
        int at = tableEnd;
        while (at != UNFINISHED && bytes[at] == ',') {
            at = pair(at + 1, true);
        }
        tagCount = pairCount;
        at = at == UNFINISHED ? at : fields(at);
        return at == UNFINISHED ? at : time(at);
    }

    private int fields(int from) {
        int at = skipBlanks(from);
        if (bytes[at] == '=' && at == tableEnd) {
            throw malformed("the line does not start with the name of a table");
        }
        if (bytes[at] == '\n') {
            throw malformed("the line has no field; write table,tag=value field=value timestamp");
        }
        at = pair(at, false);
        while (at != UNFINISHED && bytes[at] == ',') {
            at = pair(at + 1, false);
        }
        return at;
    }

    private int pair(int start, boolean isTag) {
        int equals = wordEnd(start);
        if (equals == UNFINISHED) {
            return UNFINISHED;
        }
        if (equals == start || bytes[equals] != '=') {
            throw malformed(notAPair(start, equals, isTag));
        }
        int end = !isTag && bytes[equals + 1] == '"' ? stringEnd(equals + 2) : wordEnd(equals + 1);
        if (end == UNFINISHED) {
            return UNFINISHED;
        }
        if (end == equals + 1 || (bytes[end] > ' ' && bytes[end] != ',')) {
            throw malformed(badEnd(start, equals, end, isTag));
        }
        if (3 * pairCount == pairs.length) {
            pairs = Arrays.copyOf(pairs, 2 * pairs.length);
        }
        int slot = 3 * pairCount++;
        pairs[slot] = start;
        pairs[slot + 1] = equals;
        pairs[slot + 2] = end;
        return end;
    }

    private String notAPair(int start, int end, boolean isTag) {
        String role = isTag ? "tag" : "field";
        return end == start
                ? "a " + role + " has no name"
                : "expected " + role + "=value and found " + LineText.excerpt(bytes, start, end);
    }

    private String badEnd(int start, int equals, int end, boolean isTag) {
        String pair = (isTag ? "tag " : "field ") + LineText.excerpt(bytes, start, equals);
        if (bytes[end] == '=') {
            return pair + " has a second '='; is a comma, a space or a backslash missing?";
        }
        return pair + (end == equals + 1 ? " has no value" : " goes on after its closing quote");
    }

    private int time(int from) {
        timeStart = skipBlanks(from);
        timeEnd = wordEnd(timeStart);
        if (timeEnd == UNFINISHED) {
            return UNFINISHED;
        }
        int end = skipBlanks(timeEnd);
        if (bytes[end] != '\n') {
            throw malformed("expected one timestamp after the fields and found "
                    + LineText.excerpt(bytes, timeStart, lineFeed(end)));
        }
        return end + 1;
    }

    /** Its lowest bit is in the first of eight bytes that may end a word, or escape. */
    static long stops(long text) {
        return Words.firstBelow(text, ',' + 1) | Words.first(text, '=') | Words.first(text, '\\');
    }

    /** The first comma, space, equals sign or end of the line that no backslash escapes. */
    private int wordEnd(int from) {
        int at = from;
        while (at < limit) {
            long stops = stops(Words.read(bytes, at));
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (stops != 0) {
                byte stop = bytes[at];
                if (stop == '='
                        || stop == ','
                        || stop == ' '
                        || stop == '\n'
                        || (stop == '\r' && bytes[at + 1] == '\n')) {
                    return at;
                }
                at = pass(at);
            }
        }
        return UNFINISHED;
    }

    /** The place after the closing quote. */
    private int stringEnd(int from) {
        for (int at = from; at < limit; at = pass(at)) {
            if (bytes[at] == '"') {
                return at + 1;
            }
        }
        return UNFINISHED;
    }

    /** Steps over a character, or over a backslash and the character after it. */
    private int pass(int at) {
        int last = bytes[at] == '\\' ? at + 1 : at;
        if (bytes[last] == '\n') {
            innerBreaks++;
        }
        return last + 1;
    }

    private int skipBlanks(int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r') {
            at++;
        }
        return at;
    }

    private int lineFeed(int from) {
        int at = from;
        while (bytes[at] != '\n') {
            at++;
        }
        return at;
    }
}
