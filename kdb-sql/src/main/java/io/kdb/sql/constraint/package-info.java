/** What a table demands of its rows: how that is declared, kept in its schema, and shown again. Internal. */
@NullMarked
package io.kdb.sql.constraint;

import org.jspecify.annotations.NullMarked;
