import { isNumber, isTime } from "../server/sql.js";
/** @import { Column, Table } from "../server/sql.js" */

/** @type {Record<string, number>} */
const SECONDS = { year: 360 * 86_400, mon: 30 * 86_400, day: 86_400 };

/**
 * A table's rows by one column, with NULL last. Equal rows keep their order.
 * @param {Table} table
 * @param {number} column
 * @param {1 | -1} [direction]
 */
export function sorted({ columns, rows }, column, direction = 1) {
  const keyOf = sortKey(columns[column]);
  const keyed = rows.filter((row) => row[column] !== null).map((row) => ({ row, key: keyOf(String(row[column])) }));
  keyed.sort((a, b) => direction * (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  return [...keyed.map(({ row }) => row), ...rows.filter((row) => row[column] === null)];
}

/** @param {Column} column @returns {(text: string) => number | bigint | string} */
function sortKey(column) {
  if (column.type === "DOUBLE" || column.type === "FLOAT") return (text) => (text === "NaN" ? Infinity : Number(text));
  // The decimals of one column are equally many, so its digits compare as integers.
  if (isNumber(column)) return (text) => BigInt(text.replace(".", ""));
  // Without the Z, a time with fewer decimals is a prefix of the later ones.
  if (isTime(column)) return (text) => text.replace("Z", "");
  return column.type === "INTERVAL" ? intervalSeconds : (text) => text;
}

/** @param {string} text such as `1 mon 2 days -03:04:05.6` */
function intervalSeconds(text) {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /(-?)(\d+):(\d+):([\d.]+)/.exec(text) ?? [];
  const clock = (sign ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  return [...text.matchAll(/(-?\d+) (year|mon|day)/g)].reduce((sum, [, n, unit]) => sum + +n * SECONDS[unit], clock);
}
