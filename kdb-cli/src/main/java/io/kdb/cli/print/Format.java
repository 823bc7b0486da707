package io.kdb.cli.print;

/** How replies are printed. */
public enum Format {
    TABLE,
    CSV,
    JSON;

    public ReplyPrinter printer(Streams streams, TableShape shape) {
        return switch (this) {
            case TABLE -> new TablePrinter(streams, shape);
            case CSV -> new CsvPrinter(streams);
            case JSON -> new JsonPrinter(streams.bytes());
        };
    }
}
