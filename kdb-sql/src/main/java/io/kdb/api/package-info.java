/**
 * KDB inside a Java program. This is the only public package; start at {@link io.kdb.api.Database}.
 *
 * {@snippet :
 * try (Database db = Database.open(Path.of("market")); Session session = db.session()) {
 *     session.execute("CREATE TABLE IF NOT EXISTS ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts)");
 *     session.execute("INSERT INTO ticks VALUES (?, ?, ?)", Instant.now(), "ACME", 101.5);
 *     try (Result result = session.execute("SELECT sym, px FROM ticks LATEST ON ts PARTITION BY sym")) {
 *         while (result.next()) {
 *             System.out.println(result.getString(0) + " " + result.getDouble(1));
 *         }
 *     }
 * }
 * }
 */
@NullMarked
package io.kdb.api;

import org.jspecify.annotations.NullMarked;
