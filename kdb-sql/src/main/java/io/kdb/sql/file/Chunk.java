package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A reusable buffer for some whole records of a file. */
final class Chunk {
    byte[] bytes = {};
    int length;
    long firstLine;

    /** Whether the file ends with it. */
    boolean isLast;

    String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
