package io.kdb.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.kdb.api.Column;
import io.kdb.api.Result;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field and the empty text is {@code ""}. Messages stay out of the output. */
final class CsvPrinter extends TextPrinter {
    CsvPrinter(Streams streams) {
        super(streams);
    }

    @Override
    void message(String message) {
        streams.err().println(message);
    }

    @Override
    void rows(Result result) {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(0)
                .build(streams.out());
        csv.writeRecord(result.columns().stream().map(Column::name).toList());
        @Nullable String[] fields = new String[result.columns().size()];
        while (result.next()) {
            for (int i = 0; i < fields.length; i++) {
                fields[i] = result.getString(i);
            }
            csv.writeRecord(fields);
        }
    }
}
