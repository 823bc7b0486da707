/**
 * Runs a view's plan over some regions of one snapshot. A refresh, from one tick to a whole build, writes the differences
 * from the stored rows, and VERIFY reports them. Internal.
 */
@NullMarked
package io.kdb.sql.view.refresh;

import org.jspecify.annotations.NullMarked;
