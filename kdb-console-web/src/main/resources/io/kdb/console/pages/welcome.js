import { firstRows } from "../server/catalog.js";
import { button, emptyState, link } from "../ui/widgets.js";
/** @import { Relation } from "../server/catalog.js" */

const EXAMPLE = `CREATE TABLE ticks (ts TIMESTAMP, symbol SYMBOL, price DOUBLE, size LONG) TIMESERIES(ts);

CREATE MATERIALIZED VIEW candles AS
SELECT ts, symbol, first(price) AS open, max(price) AS high, min(price) AS low,
  last(price) AS close, sum(size) AS volume
FROM ticks SAMPLE BY 1m;

INSERT INTO ticks
SELECT now() - n * INTERVAL '1 second', 'ACME',
  round(100 + sum(random() - 0.5) OVER (ORDER BY n) / 10, 2), ceil(power(random(), 40) * 5000)
FROM generate_series(1, 7200) AS t(n);

SELECT * FROM candles`;

/**
 * What stands in place of a result before anything has run.
 * @param {Relation[]} relations
 * @param {(sql: string) => unknown} run
 */
export function welcome(relations, run) {
  if (relations.length === 0) {
    return emptyState(
      "candles",
      "This database is empty",
      "Drop a file anywhere on this page, or start with a table of invented ticks and a view of their candles.",
      link("upload", "Import a file", "#import", "primary"),
      button("play", "Run an example", () => run(EXAMPLE)),
    );
  }
  return emptyState(
    "table",
    "Results appear here",
    "Ctrl+Enter runs the statement at the cursor. Or have a look at one of these:",
    ...relations.slice(0, 4).map(({ name }) => button("play", name, () => run(firstRows(name)))),
  );
}
