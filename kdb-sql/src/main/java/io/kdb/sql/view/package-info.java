/**
 * Materialized views: derived tables that follow the commits of their sources. This package has their statements and
 * listings, and decides who refreshes which view, and when. Internal.
 */
@NullMarked
package io.kdb.sql.view;

import org.jspecify.annotations.NullMarked;
