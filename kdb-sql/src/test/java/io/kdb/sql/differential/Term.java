package io.kdb.sql.differential;

/** An expression and its type. */
record Term(Type type, Sql sql) {
    static Term of(Type type, String template, Object... parts) {
        return new Term(type, Sql.of(template, parts));
    }
}
