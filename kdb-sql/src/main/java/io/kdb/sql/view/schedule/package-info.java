/** Decides when the materialized views that have a schedule are refreshed. It knows nothing of their queries. */
@NullMarked
package io.kdb.sql.view.schedule;

import org.jspecify.annotations.NullMarked;
