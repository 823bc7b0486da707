package io.kdb.sql.view;

import java.util.List;

/** Joins and subqueries over the tables of {@link RandomWrites}. */
final class JoinedQueries {
    /** These give the rows of equal time in no particular order. */
    static final List<String> LOOSE = List.of(
            "SELECT t.ts::date AS day, l.market, sum(t.qty) AS qty FROM ticks t JOIN listings l USING (sym) GROUP BY 1, 2",
            "SELECT date_trunc('day', t.ts) AS day, l.market, t.buyer, count(*) AS n FROM ticks t LEFT JOIN listings l USING (sym) GROUP BY 1, 2, 3",
            "SELECT date_trunc('hour', t.ts) AS hour, coalesce(s.sector, 'none') AS sector, sum(t.qty) AS qty FROM ticks t LEFT JOIN sectors s USING (sym) GROUP BY 1, 2",
            "SELECT l.market, t.buyer, count(t.qty) AS n FROM ticks t FULL JOIN listings l ON l.sym = t.sym GROUP BY 1, 2",
            "SELECT l.market, t.buyer, count(*) AS n FROM listings l LEFT JOIN ticks t ON l.sym = t.sym AND t.qty > l.lot GROUP BY 1, 2",
            "SELECT to_date(t.ts) AS day, upper(m.region) AS region, sum(t.qty * l.lot) AS qty FROM ticks t JOIN listings l USING (sym) LEFT JOIN markets m USING (market) GROUP BY 1, 2",
            "SELECT to_date(t.ts) AS day, m.region, count(*) AS n FROM markets m JOIN listings l USING (market) JOIN ticks t USING (sym) GROUP BY 1, 2",
            "SELECT to_date(t.ts) AS day, m.market, sum(t.qty) AS qty FROM ticks t JOIN markets m ON m.opened = t.ts::date GROUP BY 1, 2",
            "SELECT (t.ts AT TIME ZONE 'Asia/Kathmandu')::date AS day, l.lot, count(*) AS n FROM ticks t JOIN listings l USING (sym) GROUP BY 1, 2",
            "SELECT l.market, count(*) AS n FROM ticks t JOIN listings l ON t.qty < l.lot GROUP BY 1",
            "SELECT to_date(t.ts) AS day, l.market, sum(q.bid) AS bids FROM ticks t ASOF JOIN quotes q ON (sym) JOIN listings l ON l.sym = t.sym GROUP BY 1, 2",
            "SELECT p.sym, p.px, l.market FROM (SELECT * FROM ticks LATEST ON ts PARTITION BY sym) p LEFT JOIN listings l USING (sym)",
            "SELECT * FROM ticks WHERE qty > 3 LATEST ON ts PARTITION BY sym, buyer",
            "SELECT px FROM ticks LATEST ON ts PARTITION BY sym",
            "SELECT to_date(ts) AS day, count(*) AS n FROM ticks WHERE sym IN (SELECT sym FROM listings WHERE lot > 2) GROUP BY 1",
            "SELECT ts, sym FROM ticks WHERE sym NOT IN (SELECT sym FROM sectors WHERE sector = 'x')",
            "SELECT ts, sym, sym IN (SELECT sym FROM listings WHERE lot > 3) AS large FROM ticks",
            "SELECT ts, buyer FROM ticks t WHERE NOT EXISTS (SELECT 1 FROM listings l WHERE l.sym = t.sym AND l.lot > t.qty)",
            "SELECT ts, sym FROM ticks t WHERE EXISTS (SELECT 1 FROM quotes q WHERE q.sym = t.sym AND to_date(q.ts) = to_date(t.ts))",
            "SELECT ts, sym, px IN (SELECT bid FROM quotes q WHERE q.sym = t.sym) AS quoted FROM ticks t",
            "SELECT to_date(ts) AS day, (SELECT market FROM listings l WHERE l.sym = t.sym) AS market, count(*) AS n FROM ticks t GROUP BY 1, 2",
            "SELECT sym, (SELECT count(*) FROM ticks t WHERE t.sym = l.sym AND t.sym IN (SELECT sym FROM sectors)) AS n FROM listings l",
            "SELECT ts, sym FROM ticks WHERE px > (SELECT avg(bid) FROM quotes)",
            "SELECT to_date(ts) AS day, 't' AS source, count(*) AS n FROM ticks GROUP BY 1 UNION ALL SELECT to_date(ts), 'q', count(*) FROM quotes GROUP BY 1",
            "SELECT ts, sym, rank() OVER (PARTITION BY to_date(ts) ORDER BY px) AS place FROM ticks");

    static final List<String> ORDERED = List.of(
            "SELECT t.ts, t.buyer, t.px, l.market FROM ticks t JOIN listings l USING (sym)",
            "SELECT t.ts, t.sym, l.lot, m.region FROM ticks t LEFT JOIN listings l USING (sym) LEFT JOIN markets m USING (market)",
            "SELECT t.ts, t.sym, q.bid FROM ticks t ASOF JOIN quotes q",
            "SELECT t.ts, t.sym, q.bid FROM ticks t LT JOIN (SELECT * FROM quotes WHERE bid > 20) q ON (sym)",
            "SELECT a.ts, a.sym, b.px FROM ticks a LT JOIN ticks b ON (sym, buyer)",
            "SELECT t.ts, t.sym, q.bid FROM ticks t ASOF JOIN (SELECT ts, sym, max(bid) AS bid FROM quotes SAMPLE BY 6h) q ON (sym)",
            "SELECT t.ts, t.sym, count(q.bid) AS n FROM ticks t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 5 hours PRECEDING AND 2 hours PRECEDING EXCLUDE PREVAILING");

    private JoinedQueries() {}
}
