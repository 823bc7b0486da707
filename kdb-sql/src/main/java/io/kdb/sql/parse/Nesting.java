package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.Map;
import java.util.TreeMap;

/**
 * Bounds the height of the tree being parsed. A tree grows in two ways: downward, when the parser recurses, and upward,
 * when a loop makes what it has read the left side of a new node ({@code a + b + c}, a chain of joins).
 * An entry of WITH counts in each place where it is read.
 */
final class Nesting {
    private final int limit;

    /** The level of the part being read. A statement's own expressions, which are nested in nothing, are level 0. */
    private int level = -1;

    /** The lowest level that this part reaches so far. */
    private int deepest = -1;

    /** Of the entries of WITH, by their names in any scope. */
    private final Map<String, Integer> heights = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Nesting(int limit) {
        this.limit = limit;
    }

    /** Starts a part one level down. The result is for the matching {@link #leave}. */
    int enter(Position at) {
        level++;
        int outer = begin();
        check(at);
        return outer;
    }

    void leave(int outer) {
        level--;
        end(outer);
    }

    /** Starts a part at this level, so that wrapping it leaves its siblings alone. The result is for {@link #end}. */
    int begin() {
        int outer = deepest;
        deepest = level;
        return outer;
    }

    void end(int outer) {
        deepest = Math.max(deepest, outer);
    }

    /** Moves all that this part has read one level down. */
    void wrap(Position at) {
        deepest++;
        check(at);
    }

    /** Ends a part that is an entry of WITH. */
    void endEntry(String name, int outer) {
        heights.put(name, deepest - level);
        end(outer);
    }

    /** Notes a name in FROM, which may be that of an entry. */
    void read(String name, Position at) {
        deepest = Math.max(deepest, level + heights.getOrDefault(name, 0));
        check(at);
    }

    private void check(Position at) {
        if (deepest > limit) {
            throw new SqlException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    at,
                    "the statement is nested deeper than the limit of " + limit
                            + " levels (max_nesting); flatten it, or raise --max-nesting");
        }
    }
}
