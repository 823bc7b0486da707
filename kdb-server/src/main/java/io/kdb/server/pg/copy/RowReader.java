package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.Format;

/** Cuts the bytes of a COPY into rows and fields. */
sealed interface RowReader permits LineReader, BinaryReader {
    /** Reads a row into {@code fields}, which is empty. Returns false after the last. */
    boolean read(Fields fields);

    Format format();
}
