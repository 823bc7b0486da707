package io.kdb.sql.stream;

/** A record that was not stored, and why. */
public record Reject(StreamRecord record, String cause) {}
