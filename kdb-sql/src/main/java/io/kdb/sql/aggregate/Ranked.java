package io.kdb.sql.aggregate;

/** Numbers that can be read as if they were sorted: integers as they are, and doubles as their ordered bits. */
interface Ranked {
    long size();

    /** The word that sorting would put at an index. */
    long select(long index);
}
