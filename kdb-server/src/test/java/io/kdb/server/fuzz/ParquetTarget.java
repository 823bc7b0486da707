package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;

/**
 * Parquet files to import, with the letters of {@link FilesTarget}. An input lacks the four bytes with which a file starts
 * and ends, so that no change turns it into text.
 */
final class ParquetTarget implements Target {
    private static final String MAGIC = "PAR1";

    private final FilesTarget files = new FilesTarget();

    @Override
    public void feed(byte[] bytes) throws IOException {
        Lettered input = Lettered.of(bytes);
        String file = MAGIC + new String(input.body(), ISO_8859_1) + MAGIC;
        files.feed((input.letters() + ":" + file).getBytes(ISO_8859_1));
    }

    @Override
    public void close() {
        files.close();
    }
}
