/** The syntax tree: what a statement says and where, before any name is resolved or any type is known. */
@NullMarked
package io.kdb.sql.syntax;

import org.jspecify.annotations.NullMarked;
