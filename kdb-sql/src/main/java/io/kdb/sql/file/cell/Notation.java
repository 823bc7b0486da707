package io.kdb.sql.file.cell;

import java.time.ZoneId;

/**
 * What a cell cannot say about itself.
 *
 * @param zone the zone of a time without an offset
 * @param commaMayBeDecimal whether the file comes from where 1,234 may mean a little more than one
 */
public record Notation(ZoneId zone, boolean commaMayBeDecimal) {}
