package io.kdb.sql.file;

/** A reusable buffer for some whole records of a file. */
final class Chunk {
    byte[] bytes = {};
    int length;
    long firstLine;
}
