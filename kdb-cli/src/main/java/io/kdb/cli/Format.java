package io.kdb.cli;

/** How replies are printed. */
enum Format {
    TABLE,
    CSV,
    JSON;

    ReplyPrinter printer(Streams streams) {
        return switch (this) {
            case TABLE -> new TablePrinter(streams);
            case CSV -> new CsvPrinter(streams);
            case JSON -> new JsonPrinter(streams.bytes());
        };
    }
}
