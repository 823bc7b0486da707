package io.kdb.sql.file.cell;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a file's values. Whatever is null is guessed.
 *
 * @param zone the zone of times without an offset
 */
public record Conventions(
        ZoneId zone,
        @Nullable TimeForm timeForm,
        @Nullable Boolean dayFirst,
        @Nullable Boolean decimalComma) {}
