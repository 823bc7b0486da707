package io.kdb.sql.window;

/** A row of the model's table. Its id is its place in the order of arrival. */
record Tick(long id, long second, String sym, long venue, Double px, Long qty) {}
