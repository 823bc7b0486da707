package io.kdb.sql.syntax;

/** One key of an ORDER BY. Unless written otherwise, NULL is last when ascending and first when descending. */
public record OrderItem(Expression key, boolean descending, boolean nullsFirst) {}
