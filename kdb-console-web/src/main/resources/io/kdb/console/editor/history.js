import { el, fill } from "../ui/dom.js";
import { recall, remember } from "../ui/storage.js";
import { button, dialog, emptyState } from "../ui/widgets.js";

/** @typedef {{sql: string, at: number, outcome: string}} Entry */

const MOST_ENTRIES = 200;
const LONGEST_ENTRY = 20_000;

/** Goes by the word alone, since a mistyped statement has a password too. @param {string} sql */
export const mayHoldPassword = (sql) => /passw|\b(create|alter)\s+(user|role)\b/i.test(sql);

const entries = () => recall("history", /** @type {Entry[]} */ ([]));

/** @param {string} sql @param {string} outcome */
export function record(sql, outcome) {
  if (mayHoldPassword(sql) || sql.length > LONGEST_ENTRY) return;
  const others = entries().filter((entry) => entry.sql !== sql);
  remember("history", [{ sql, at: Date.now(), outcome }, ...others].slice(0, MOST_ENTRIES));
}

/** @param {(sql: string) => unknown} choose */
export function showHistory(choose) {
  const list = el("div", "history");
  const search = el("input", { type: "search", placeholder: "Search", "aria-label": "Search", autofocus: true });
  const clear = button(null, "Clear", () => (remember("history", []), draw()), "quiet");
  const box = dialog("History", el("div", "actions", search, clear), list);

  /** @param {Entry} entry */
  function item({ sql, at, outcome }) {
    const caption = el("small", {}, `${new Date(at).toLocaleString()} · ${outcome}`);
    return el("button", { click: () => (box.close(), choose(sql)) }, el("code", {}, sql), caption);
  }
  function draw() {
    const found = entries().filter(({ sql }) => sql.toLowerCase().includes(search.value.toLowerCase()));
    fill(list, ...found.map(item));
    if (found.length === 0) fill(list, emptyState("clock", "Nothing here", "What you run is kept in this browser."));
  }
  search.oninput = draw;
  box.onkeydown = (event) => {
    const stops = [search, ...list.querySelectorAll("button")];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  draw();
}
