package io.kdb.sql.catalog;

/** A user. */
public record Caller(String name, Role role) {}
