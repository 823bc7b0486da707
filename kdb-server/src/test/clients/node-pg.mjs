// Reads and writes through node-postgres. The address is in libpq's variables.
import assert from "node:assert/strict";
import pg from "pg";

const client = new pg.Client();
await client.connect();

const { rows } = await client.query(
  "SELECT ts, sym, px, qty, id, fee, lit, ARRAY[1, 2] AS list FROM trades, venues WHERE px > $1 AND sym = ANY($2) OFFSET $3",
  [10, ["AAA", "CCC"], 1],
);
const ts = new Date("2026-09-14T10:00:40Z");
assert.deepEqual(rows, [{ ts, sym: "AAA", px: 12, qty: "300", id: 1, fee: "0.0025", lit: true, list: [1, 2] }]);

await assert.rejects(client.query("SELECT * FROM nothing"), { code: "42P01", position: "15" });

const insert = { name: "insert", text: "INSERT INTO trades VALUES ($1, $2, $3, $4)" };
await client.query("BEGIN");
for (const px of [7, 7.25]) {
  const result = await client.query({ ...insert, values: [new Date("2026-09-15T09:00:01Z"), "É'X", px, null] });
  assert.equal(result.rowCount, 1);
}
await client.query("COMMIT");

const views = await client.query("SELECT table_name FROM information_schema.views WHERE table_schema = $1 ORDER BY 1", ["public"]);
assert.deepEqual(views.rows.map((view) => view.table_name), ["candles", "dear", "totals"]);

await client.end();
