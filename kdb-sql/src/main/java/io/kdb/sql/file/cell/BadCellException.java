package io.kdb.sql.file.cell;

/** A cell does not hold a value of its column's type. The message completes a sentence that starts with the value. */
public final class BadCellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int row;

    public BadCellException(int row, String complaint) {
        super(complaint, null, false, false);
        this.row = row;
    }

    public int row() {
        return row;
    }
}
