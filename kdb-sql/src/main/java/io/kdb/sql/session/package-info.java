/**
 * Runs statements: the engine that ties the store, the executor and the views together, its sessions, and one class
 * for each family of statements. Internal.
 */
@NullMarked
package io.kdb.sql.session;

import org.jspecify.annotations.NullMarked;
