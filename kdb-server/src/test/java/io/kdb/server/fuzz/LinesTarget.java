package io.kdb.server.fuzz;

import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.line.TableLines;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/**
 * Bodies of line protocol, through to their tables. They are {@link Lettered}: {@code s} has times in seconds, and
 * {@code m} makes many lines.
 */
final class LinesTarget implements Target {
    private static final int LINE_BYTES = 1500;

    private final Destination destination = new Destination();
    private final KnownTags tags = new KnownTags(1 << 16);

    @Override
    public void feed(byte[] bytes) throws IOException {
        Lettered input = Lettered.of(bytes);
        LineParser parser = new LineParser(input.has('s') ? 1_000_000_000 : 1, LINE_BYTES, tags, _ -> {});
        try (SqlSession session = destination.database().unwrap(Engine.class).newSession()) {
            destination.allOrNothing(() -> {
                parser.read(new ByteArrayInputStream(input.has('m') ? input.stretched(100) : input.body()));
                List<TableLines> lines = parser.finish();
                session.writeLines(lines, null);
                tags.learnFrom(lines);
            });
        } finally {
            destination.readAndRestore();
        }
    }

    @Override
    public void close() {
        destination.close();
    }
}
