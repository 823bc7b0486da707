import { Latest, Signal } from "../ui/signal.js";
import { query, quoteName, records } from "./sql.js";
import { samples } from "./stats.js";
/** @import { Column } from "./sql.js" */

/**
 * @typedef {object} Relation
 * @property {string} name
 * @property {"table" | "simple" | "complex" | "materialized"} kind
 * @property {boolean} isStored whether it has rows of its own to describe and subscribe to; a cached view has not
 * @property {string[]} columns
 * @property {string} [sql] a view's query
 * @property {string | null} [refresh]
 * @property {string | null} [fault] why a plain or cached view no longer works
 */

/** Null until it has been read. */
export const catalog = new Signal(/** @type {Relation[] | null} */ (null));

/** @type {{functions: Record<string, string>[], reserved: Set<string>}} */
export const language = { functions: [], reserved: new Set() };

const reading = new Latest();

/** Reads the catalog now, when the window comes to the front, and when the statistics name other tables. */
export function watchCatalog() {
  let known = "";
  samples.follow((all) => {
    const stats = all.at(-1);
    const names = stats ? JSON.stringify([...stats.tables, ...stats.materialized_views].map(({ name }) => name)) : "";
    if (names !== known) reloadCatalog();
    known = names;
  });
  addEventListener("focus", reloadCatalog);
}

/** A failure leaves the last catalog in place; the header tells of a server that is away. */
export async function reloadCatalog() {
  const relations = await read(reading.start()).catch(() => null);
  if (relations && JSON.stringify(relations) !== JSON.stringify(catalog.value)) catalog.value = relations;
}

/** @param {AbortSignal} signal @returns {Promise<Relation[]>} */
async function read(signal) {
  const [tables, views, unstored, columns] = await Promise.all([
    records("SHOW TABLES", signal),
    records("SHOW VIEWS", signal),
    records("SELECT view_name, invalidation_reason FROM views()", signal),
    records("SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'", signal),
    language.functions.length > 0 || readLanguage(),
  ]);
  const faults = new Map(unstored.map((view) => [view.view_name, view.invalidation_reason]));
  const byOwner = Map.groupBy(columns, (column) => column.table_name);
  return [...tables.map(({ table_name }) => ({ name: table_name, kind: "table" })), ...views].map(
    (/** @type {Record<string, any>} */ { name, kind, query: sql, refresh }) => ({
      name,
      kind,
      sql,
      refresh,
      isStored: !faults.has(name),
      fault: faults.get(name),
      columns: (byOwner.get(name) ?? []).map((column) => column.column_name),
    }),
  );
}

async function readLanguage() {
  const words = await records("SELECT word FROM pg_get_keywords()");
  language.reserved = new Set(words.map(({ word }) => word));
  language.functions = await records("SELECT name, kind, signatures, help FROM functions() WHERE kind <> 'operator'");
}

/**
 * @param {Relation} relation
 * @returns {Promise<(Column & {is_time?: boolean, is_key?: boolean})[]>}
 */
export async function describe({ name, isStored }) {
  if (!isStored) return (await query(`SELECT * FROM ${quoteName(name)} LIMIT 0`)).columns;
  return /** @type {Column[]} */ (await records(`DESCRIBE ${quoteName(name)}`));
}

/** A name as a person would type it: in quotes only if it needs them. @param {string} name */
export function typedName(name) {
  return /^[a-z_]\w*$/i.test(name) && !language.reserved.has(name.toLowerCase()) ? name : quoteName(name);
}

/** A query for a first look at a table or a view. @param {string} name */
export const firstRows = (name) => `SELECT * FROM ${typedName(name)} LIMIT 1000`;
