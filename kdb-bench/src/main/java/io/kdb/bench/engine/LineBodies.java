package io.kdb.bench.engine;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Quotes;
import io.kdb.bench.data.Trades;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Rows as requests of line protocol, with times in microseconds. */
public final class LineBodies {
    private static final int ROWS_PER_REQUEST = 100_000;

    private LineBodies() {}

    public static List<byte[]> of(String table, Trades batch) {
        return bodies(
                batch.count(),
                (line, row) -> line.append(table)
                        .append(",symbol=")
                        .append(Market.symbol(batch.symbol()[row]))
                        .append(" buyer=")
                        .append(batch.buyer()[row])
                        .append("i,seller=")
                        .append(batch.seller()[row])
                        .append("i,price=")
                        .append(batch.price()[row])
                        .append(",size=")
                        .append(batch.size()[row])
                        .append("i ")
                        .append(batch.micros()[row]));
    }

    static List<byte[]> of(Quotes batch) {
        return bodies(
                batch.count(),
                (line, row) -> line.append("quotes,symbol=")
                        .append(Market.symbol(batch.symbol()[row]))
                        .append(" bid=")
                        .append(batch.bid()[row])
                        .append(",ask=")
                        .append(batch.ask()[row])
                        .append(' ')
                        .append(batch.micros()[row]));
    }

    private static List<byte[]> bodies(int rows, ObjIntConsumer<StringBuilder> line) {
        List<byte[]> bodies = new ArrayList<>();
        for (int start = 0; start < rows; start += ROWS_PER_REQUEST) {
            var body = new StringBuilder();
            for (int row = start; row < Math.min(rows, start + ROWS_PER_REQUEST); row++) {
                line.accept(body, row);
                body.append('\n');
            }
            bodies.add(body.toString().getBytes(StandardCharsets.UTF_8));
        }
        return bodies;
    }
}
