package io.kdb.server.query;

import io.kdb.sql.file.source.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A file that arrives in blocks. */
abstract class Upload extends BlockStream {
    /** The body of a request. Its failures are unchecked, so that none is taken for a fault of the file. */
    static Upload of(InputStream body, Runnable atEnd) {
        return new Upload() {
            @Override
            public int read(byte[] into, int offset, int length) {
                try {
                    int count = body.read(into, offset, length);
                    if (count < 0) {
                        atEnd.run();
                    }
                    return count;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
