package io.kdb.sql.file;

import io.kdb.sql.file.cell.Cells;

/** Finds the cells of a chunk's rows. It serves one thread, and reuses its buffers. */
interface Splitter {
    /** The cells of the sound rows, valid until the next call. */
    Cells split(Chunk chunk, Omissions omissions);

    /** A row of the last cells, as the file has it. */
    String textOf(int row);
}
