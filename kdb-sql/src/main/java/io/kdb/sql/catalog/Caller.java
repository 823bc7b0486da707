package io.kdb.sql.catalog;

import io.kdb.sql.syntax.Role;

/** A user, as far as the catalog shows one. */
public record Caller(String name, Role role) {}
