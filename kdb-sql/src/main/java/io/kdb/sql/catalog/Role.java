package io.kdb.sql.catalog;

/** What a user may do. Each role includes those before it. */
public enum Role {
    READER,
    WRITER,
    ADMIN
}
