package io.kdb.sql.view;

/** A client's large write, up to its reply. A bulk load is not over while one is running. */
public interface WriteRequest extends AutoCloseable {
    @Override
    void close();
}
