import { parseExactly, request, ServerError } from "./http.js";

/** @typedef {string | boolean | null} Value a number is the text that the server wrote */
/** @typedef {{name: string, type: string}} Column */
/** @typedef {{columns: Column[], rows: Value[][]}} Table */
/** @typedef {Table & {message?: string, notices: string[], isCut: boolean}} Reply with a message, it has no columns */

export const MOST_ROWS = 100_000;

/** @param {Column} column */
export const isNumber = ({ type }) => /^(BYTE|SHORT|INT|LONG|FLOAT|DOUBLE|DECIMAL(\(.*\))?)$/.test(type);

/** @param {Column} column */
export const isTime = ({ type }) => type === "TIMESTAMP" || type === "DATE";

/** @param {string} name */
export const quoteName = (name) => `"${name.replaceAll('"', '""')}"`;

/** @param {string} text */
export const quoteText = (text) => `'${text.replaceAll("'", "''")}'`;

/** @param {string} sql @param {RequestInit} [options] */
export function post(sql, options) {
  return request(`exec?late_errors=true&limit=${MOST_ROWS + 1}`, { ...options, method: "POST", body: sql });
}

/** @param {Response} response @returns {Promise<Reply>} */
export async function readReply(response) {
  const reply = parseExactly(await response.text());
  if (reply.error) throw new ServerError(response, reply);
  const { columns = [], dataset = [], message, notices = [] } = reply;
  return { columns, rows: dataset.slice(0, MOST_ROWS), message, notices, isCut: dataset.length > MOST_ROWS };
}

/** Runs one of the console's own statements, outside the user's session. @param {string} sql @param {AbortSignal} [signal] */
export async function query(sql, signal) {
  return readReply(await post(sql, { signal }));
}

/**
 * A query's rows, by the names of their columns.
 * @param {string} sql
 * @param {AbortSignal} [signal]
 * @returns {Promise<Record<string, any>[]>}
 */
export async function records(sql, signal) {
  const { columns, rows } = await query(sql, signal);
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name, row[i]])));
}
