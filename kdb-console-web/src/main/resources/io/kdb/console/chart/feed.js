import { query, quoteName, quoteText } from "../server/sql.js";
import { subscribe } from "../server/subscription.js";
import { sorted } from "../result/order.js";
/** @import { Table, Value } from "../server/sql.js" */

/**
 * @typedef {object} Source a table or a view
 * @property {string} name
 * @property {string} time its time column
 * @property {string} [key] its column of symbols
 * @property {boolean} isClustered whether that is its `KEY`
 */

const MOST_SYMBOLS = 20_000;

/** @param {Source} source @param {AbortSignal} signal */
export async function symbolsOf({ name, key }, signal) {
  if (!key) return [];
  const [column, from] = [quoteName(key), quoteName(name)];
  const sql = `SELECT DISTINCT ${column} FROM ${from} WHERE ${column} IS NOT NULL ORDER BY 1 LIMIT ${MOST_SYMBOLS}`;
  return (await query(sql, signal)).rows.map(String);
}

/** The last rows of one symbol, kept up to date. */
export class Feed {
  /** @type {Table["columns"]} */
  #columns = [];
  /** By their ids. @type {Map<Value, Value[]>} */
  #rows = new Map();
  #source;
  #symbol;
  #length;

  /** @param {Source} source @param {string | undefined} symbol @param {number} length how many rows to keep */
  constructor(source, symbol, length) {
    this.#source = source;
    this.#symbol = symbol;
    this.#length = length;
  }

  /**
   * Follows the rows until the stream ends.
   * @param {() => unknown} changed
   * @param {AbortSignal} signal
   */
  async follow(changed, signal) {
    /** @type {Record<string, string>} */
    const parameters = { name: this.#source.name, from: await this.#start(signal) };
    // The parameter tests only the `KEY`, and cannot spell a comma or an outer space. Other symbols are picked out here.
    const symbol = this.#source.isClustered && this.#symbol;
    if (symbol && /^(?!\s)[^,]+(?<!\s)$/.test(symbol)) parameters.symbols = symbol;
    for await (const { type, data } of subscribe(parameters, signal)) {
      if (type === "error") throw new Error(data.error);
      if (type === "snapshot") this.#restart(data.columns);
      data.deletes?.forEach((/** @type {string} */ id) => this.#rows.delete(id));
      this.#store(data.rows ?? data.upserts);
      changed();
    }
  }

  /** @returns {Table} */
  table() {
    const all = { columns: this.#columns, rows: [...this.#rows.values()] };
    const rows = sorted(all, this.#indexOf(this.#source.time));
    rows.slice(0, -this.#length).forEach((row) => this.#rows.delete(row[this.#columns.length]));
    return { columns: this.#columns, rows: rows.slice(-this.#length) };
  }

  /** Whether a feed that began with no symbol to choose has met one. */
  hasMetSymbol() {
    const key = this.#indexOf(this.#source.key);
    return this.#symbol === undefined && key >= 0 && [...this.#rows.values()].some((row) => row[key] !== null);
  }

  /** The time of the oldest row to show. @param {AbortSignal} signal */
  async #start(signal) {
    const { name, time, key } = this.#source;
    const where = key && this.#symbol !== undefined ? `WHERE ${quoteName(key)} = ${quoteText(this.#symbol)}` : "";
    const sql = `SELECT ${quoteName(time)} FROM ${quoteName(name)} ${where} ORDER BY 1 DESC LIMIT ${this.#length}`;
    const { rows } = await query(sql, signal);
    return rows.length < this.#length ? "1700-01-01" : String(rows.at(-1));
  }

  /** Equal columns stay the same array, so that a chart keeps its zoom. @param {Table["columns"]} columns */
  #restart(columns) {
    this.#rows.clear();
    if (JSON.stringify(columns) !== JSON.stringify(this.#columns)) this.#columns = columns;
  }

  /** @param {Value[][]} rows each with its id last */
  #store(rows) {
    const key = this.#symbol === undefined ? -1 : this.#indexOf(this.#source.key);
    for (const row of rows) {
      const id = row[this.#columns.length];
      if (key < 0 || row[key] === this.#symbol) this.#rows.set(id, row);
      else this.#rows.delete(id);
    }
  }

  /** @param {string | undefined} name */
  #indexOf(name) {
    return this.#columns.findIndex((column) => column.name === name);
  }
}
