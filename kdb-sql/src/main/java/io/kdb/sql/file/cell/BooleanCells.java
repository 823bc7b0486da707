package io.kdb.sql.file.cell;

final class BooleanCells extends LongCells {
    /** The spellings that show a column to be boolean. T and N are as likely to be exchanges. */
    static final Spellings UNMISTAKABLE = new Spellings("true", "false");

    private static final Spellings TRUE = new Spellings("true", "t", "yes", "y", "1");
    private static final Spellings FALSE = new Spellings("false", "f", "no", "n", "0");

    @Override
    boolean parse(byte[] bytes, int start, int end, int row) {
        boolean value = TRUE.contains(bytes, start, end);
        values[row] = value ? 1 : 0;
        return value || FALSE.contains(bytes, start, end);
    }

    @Override
    Complaint complaint(String text) {
        return Complaint.of("is neither true nor false");
    }
}
