import { isNumber, isTime } from "../server/sql.js";
import { el } from "../ui/dom.js";
import { toast } from "../ui/widgets.js";
/** @import { Table } from "../server/sql.js" */

/** @typedef {"csv" | "spreadsheet" | "clipboard"} Notation */

const FORMULA = /^(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/;

/**
 * Rows as text, in the notations of /exp. Only plain CSV is exact: the others end in a spreadsheet, so a text that
 * would run as a formula gets an apostrophe.
 * @param {Table} table
 * @param {Notation} notation
 * @param {boolean} withNames
 */
export function delimited({ columns, rows }, notation, withNames) {
  const separator = notation === "clipboard" ? "\t" : ",";
  const needsQuotes = { csv: /^$|^#|[,"\r\n]/, spreadsheet: /^/, clipboard: /[\t"\r\n]/ }[notation];
  /** @param {string} text */
  function field(text) {
    const safe = notation !== "csv" && FORMULA.test(text) ? `'${text}` : text;
    return needsQuotes.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }
  const writers = columns.map((column) =>
    isNumber(column) || isTime(column) || column.type === "BOOLEAN" ? String : field,
  );
  const lines = rows.map((row) => row.map((value, i) => (value === null ? "" : writers[i](String(value)))));
  const names = withNames ? [columns.map(({ name }) => field(name))] : [];
  return [...names, ...lines].map((line) => line.join(separator)).join("\n");
}

/** Spreadsheets read UTF-8 only after a byte order mark. @param {Table} table @param {"csv" | "spreadsheet"} notation */
export function csvFile(table, notation) {
  return new Blob([notation === "spreadsheet" ? "\ufeff" : "", delimited(table, notation, true), "\n"]);
}

/** Uses the copy event, because `navigator.clipboard` is missing on plain HTTP to another machine. @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  document.addEventListener("copy", supply);
  toast(document.execCommand("copy") ? "Copied" : "The browser refused to copy");
  document.removeEventListener("copy", supply);
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
