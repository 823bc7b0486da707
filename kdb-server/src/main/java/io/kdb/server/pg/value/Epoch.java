package io.kdb.server.pg.value;

import io.kdb.sql.time.Nanos;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Binary times count microseconds, and binary dates days, from the start of 2000. */
final class Epoch {
    static final long DAYS = LocalDate.of(2000, 1, 1).toEpochDay();

    private static final long MICROS = DAYS * (Nanos.DAY / Nanos.MICROSECOND);
    private static final Instant START = Instant.EPOCH.plus(DAYS, ChronoUnit.DAYS);

    private Epoch() {}

    /** Rounds down, so that a time stays in its second and its bucket. */
    static long micros(long time) {
        return Math.floorDiv(time, Nanos.MICROSECOND) - MICROS;
    }

    static Instant instant(long micros) {
        return START.plus(micros, ChronoUnit.MICROS);
    }
}
