/**
 * Turns the cells of a text file into values: one reader for each kind of cell, and the guess of which one a column
 * needs. Readers work on the file's bytes, and allocate only for strings and decimals.
 */
@NullMarked
package io.kdb.sql.file.cell;

import org.jspecify.annotations.NullMarked;
