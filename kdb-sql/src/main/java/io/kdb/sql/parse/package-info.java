/**
 * Text to syntax: {@link io.kdb.sql.parse.ScriptSplitter} finds the statements of a script, and
 * {@link io.kdb.sql.parse.Parser} reads one by recursive descent, with a class for each subject of the grammar.
 */
@NullMarked
package io.kdb.sql.parse;

import org.jspecify.annotations.NullMarked;
