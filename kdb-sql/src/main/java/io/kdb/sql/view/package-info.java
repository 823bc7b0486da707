/**
 * Materialized views: derived tables that follow the commits of their base table. Every refresh, from one tick to a
 * whole build, runs the view's plan over some regions of keys and time, and writes the differences. Internal.
 */
@NullMarked
package io.kdb.sql.view;

import org.jspecify.annotations.NullMarked;
