/**
 * The database as PostgreSQL's clients ask to see it: the tables of {@code pg_catalog} and {@code information_schema},
 * computed from a statement's snapshot, and the functions that read them.
 */
@NullMarked
package io.kdb.sql.catalog;

import org.jspecify.annotations.NullMarked;
