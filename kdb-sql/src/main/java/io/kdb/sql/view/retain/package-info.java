/**
 * What a view keeps of the rows that its sources drop by the partition, and how its query reads that again. Internal.
 */
@NullMarked
package io.kdb.sql.view.retain;

import org.jspecify.annotations.NullMarked;
