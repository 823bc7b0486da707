/** What a commit consists of, and how it turns one catalog into the next, live or in recovery. Internal. */
@NullMarked
package io.kdb.store.commit;

import org.jspecify.annotations.NullMarked;
