/**
 * What a view is: its query and the shapes that are accepted, the table that holds it, and the views that it reads.
 * Internal.
 */
@NullMarked
package io.kdb.sql.view.definition;

import org.jspecify.annotations.NullMarked;
