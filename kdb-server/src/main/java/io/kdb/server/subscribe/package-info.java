/** {@code /api/subscribe}: the changes of a table or a materialized view, as server-sent events. */
@NullMarked
package io.kdb.server.subscribe;

import org.jspecify.annotations.NullMarked;
