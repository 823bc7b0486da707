package io.kdb.sql.file.cell;

/** Why a cell is not read, as the rest of a sentence that starts with its value. */
record Complaint(String text, boolean ambiguous) {
    static Complaint of(String text) {
        return new Complaint(text, false);
    }

    static Complaint ofAmbiguity(String text) {
        return new Complaint(text, true);
    }
}
