package io.kdb.sql.file;

/**
 * A row that could not be read.
 *
 * @param reason the error that it would have caused, which starts with its place
 * @param text the row as the file has it, less its line end
 */
public record Rejected(long line, String reason, String text) {}
