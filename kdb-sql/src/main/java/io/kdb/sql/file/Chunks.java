package io.kdb.sql.file;

import java.io.IOException;

/** The chunks of a file, one after another. */
interface Chunks {
    /** Fills a chunk with the next records, or returns false if there are none. */
    boolean next(Chunk chunk) throws IOException;
}
