package io.kdb.sql.line;

import io.kdb.store.column.DataType;

/** The kinds of value that a line can spell, each with the type of the column that it creates. */
enum ValueKind {
    TAG("a tag"),
    STRING("a string"),
    FLOAT("a float"),
    INTEGER("an integer"),
    BOOLEAN("a boolean"),
    TIME("a timestamp");

    static final int COUNT = values().length;

    private final String phrase;

    ValueKind(String phrase) {
        this.phrase = phrase;
    }

    String phrase() {
        return phrase;
    }

    DataType type() {
        return switch (this) {
            case TAG -> DataType.SYMBOL;
            case STRING -> DataType.STRING;
            case FLOAT -> DataType.DOUBLE;
            case INTEGER -> DataType.LONG;
            case BOOLEAN -> DataType.BOOLEAN;
            case TIME -> DataType.TIMESTAMP;
        };
    }

    /** Whether a column may take values of this kind. A tag has no type of its own, so any column may try to read it. */
    boolean fits(DataType column) {
        return switch (this) {
            case TAG -> true;
            case STRING ->
                column.isText() || column.kind() == DataType.Kind.DECIMAL || column.equals(DataType.TIMESTAMP);
            case FLOAT, INTEGER -> column.isNumber();
            case BOOLEAN, TIME -> column.equals(type());
        };
    }
}
