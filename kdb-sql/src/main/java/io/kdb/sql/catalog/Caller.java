package io.kdb.sql.catalog;

import io.kdb.sql.syntax.Role;

/** A user. */
public record Caller(String name, Role role) {}
