package io.kdb.sql.eval;

/** Some rows of a batch, in rising order. */
final class Selection {
    int[] rows = {};
    int count;

    /** Empties the selection, with room for all rows of a batch. */
    void clear(int size) {
        if (rows.length < size) {
            rows = new int[size];
        }
        count = 0;
    }

    void selectAll(int size) {
        clear(size);
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        count = size;
    }
}
