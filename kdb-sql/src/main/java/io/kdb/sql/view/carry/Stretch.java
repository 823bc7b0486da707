package io.kdb.sql.view.carry;

/** The rows of a step that have some keys and a time from {@code from} to {@code to}, both included. */
record Stretch(long from, long to, Keys keys) {
    /** All times. */
    static Stretch of(Keys keys) {
        return new Stretch(Long.MIN_VALUE, Long.MAX_VALUE, keys);
    }

    boolean holds(Key key, long time) {
        return from <= time && time <= to && keys.holds(key);
    }

    /** The same keys at other times. */
    Stretch between(long first, long last) {
        return new Stretch(first, last, keys);
    }

    /** The first time after it. */
    long end() {
        return to == Long.MAX_VALUE ? to : to + 1;
    }
}
