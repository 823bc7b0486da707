package io.kdb.cli.print;

/**
 * How a table is laid out.
 *
 * @param width the cells that a line may take
 */
public record TableShape(int width, Expansion expansion) {
    /** For a file or a pipe: each row on one line, however long. */
    public static final TableShape UNBOUNDED = new TableShape(Integer.MAX_VALUE, Expansion.OFF);

    /** Whether each value gets a line of its own. */
    public enum Expansion {
        ON,
        OFF,
        /** Only if the columns do not fit side by side. */
        AUTO
    }
}
