package io.kdb.sql.differential;

import java.util.List;

/** The types of generated values. */
enum Type {
    BOOLEAN,
    INTEGER,
    /** A small multiple of a quarter, so that sums are exact in any order. */
    DOUBLE,
    DECIMAL,
    TEXT,
    TIME,
    /** A double whose last digits may differ between engines. It is only shown: nothing may depend on it. */
    ROUNDED;

    static final List<Type> EXACT = List.of(BOOLEAN, INTEGER, INTEGER, DOUBLE, DOUBLE, DECIMAL, TEXT, TEXT, TIME);
    static final List<Type> NUMBERS = List.of(INTEGER, DOUBLE);
}
