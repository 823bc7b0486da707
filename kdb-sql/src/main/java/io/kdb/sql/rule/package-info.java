/** Rewrites that make a plan cheaper and leave its result as it is, one to a class. Internal. */
@NullMarked
package io.kdb.sql.rule;

import org.jspecify.annotations.NullMarked;
