/** Syntax to canonical text: one line, keywords in upper case, and only the brackets and quotes that are needed. */
@NullMarked
package io.kdb.sql.print;

import org.jspecify.annotations.NullMarked;
