/**
 * Regions of keys and time, in which a view is computed, and the ways to join, halve and walk them. Internal.
 */
@NullMarked
package io.kdb.sql.view.region;

import org.jspecify.annotations.NullMarked;
