import { catalog, language, typedName } from "../server/catalog.js";
import { KEYWORDS, TYPES } from "./mode.js";
/** @import { Relation } from "../server/catalog.js" */

/** @typedef {{caption: string, value: string, meta: string, score: number, docText?: string}} Completion */

/**
 * What may stand at the cursor, likeliest first.
 * @param {string} statement
 * @param {string} before the text up to the word that is being typed
 * @returns {Completion[]}
 */
export function completions(statement, before) {
  const relations = catalog.value ?? [];
  const named = namedRelations(statement, relations);
  const qualifier = /(\w+)\.$/.exec(before.slice(-200))?.[1].toLowerCase();
  if (qualifier) return columnsOf(named.get(qualifier), 3);
  const tables = relations.map(({ name, kind }) => entry(name, kind === "table" ? kind : "view", 2, typedName(name)));
  if (/\b(from|join|into|update|describe)\s+$/i.test(before.slice(-200))) return tables;
  const inScope = [...new Set(named.values())];
  const columns = (inScope.length > 0 ? inScope : relations).flatMap((one) => columnsOf(one, inScope.length ? 4 : 1));
  return [
    ...new Map(columns.map((column) => [column.caption, column])).values(),
    ...tables,
    ...KEYWORDS.map((word) => entry(word.toUpperCase(), "keyword", 2)),
    ...TYPES.map((word) => entry(word.toUpperCase(), "type", 0)),
    ...language.functions.map(({ name, kind, signatures, help }) => ({
      ...entry(name, kind === "scalar" ? "function" : kind, 1),
      docText: `${help}\n\n${signatures.replaceAll("; ", "\n")}`,
    })),
  ];
}

/**
 * The relations that a statement reads or writes, by their names and aliases in lower case.
 * @param {string} statement
 * @param {Relation[]} relations
 */
export function namedRelations(statement, relations) {
  /** @type {Map<string, Relation>} */
  const named = new Map();
  const uses = /(?:\b(?:from|join|into|update)\s|,)\s*(?:"([^"]+)"|(\w+))(?=(?:\s+(?:as\s+)?(\w+))?)/gi;
  for (const [, quoted, bare, alias] of statement.matchAll(uses)) {
    const name = (quoted ?? bare).toLowerCase();
    const relation = relations.find((one) => one.name.toLowerCase() === name);
    if (relation) named.set(name, relation).set((alias ?? name).toLowerCase(), relation);
  }
  return named;
}

/** @param {Relation | undefined} relation @param {number} score */
function columnsOf(relation, score) {
  return relation?.columns.map((name) => entry(name, relation.name, score, typedName(name))) ?? [];
}

/** @param {string} caption @param {string} meta @param {number} score */
function entry(caption, meta, score, value = caption) {
  return { caption, value, meta, score };
}
