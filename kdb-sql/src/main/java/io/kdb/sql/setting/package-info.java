/** What SET changes and SHOW reads: the table of settings, and one session's values of them. */
@NullMarked
package io.kdb.sql.setting;

import org.jspecify.annotations.NullMarked;
