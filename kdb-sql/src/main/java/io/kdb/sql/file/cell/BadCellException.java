package io.kdb.sql.file.cell;

/** A cell does not hold a value of its column's type. The message completes a sentence that starts with the value. */
public final class BadCellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int row;
    private final int column;
    private final boolean ambiguous;

    public BadCellException(int row, int column, String complaint) {
        this(row, column, new Complaint(complaint, false));
    }

    BadCellException(int row, int column, Complaint complaint) {
        super(complaint.text(), null, false, false);
        this.row = row;
        this.column = column;
        this.ambiguous = complaint.ambiguous();
    }

    public int row() {
        return row;
    }

    public int column() {
        return column;
    }

    /** Whether the cell is sound but has two meanings, so that its row needs an option and is not to be skipped. */
    public boolean isAmbiguous() {
        return ambiguous;
    }
}
