import { Chart } from "../chart/chart.js";
import { shapeOf } from "../chart/shape.js";
import { namedRelations } from "../editor/completion.js";
import { statements } from "../editor/statements.js";
import { catalog } from "../server/catalog.js";
import { exportRows } from "../server/session.js";
import { MOST_ROWS } from "../server/sql.js";
import { el, fill } from "../ui/dom.js";
import { counted, duration, whole } from "../ui/format.js";
import { address } from "../ui/router.js";
import { recall, remember } from "../ui/storage.js";
import { banner, button, link, menu, messageOf, segments, toast } from "../ui/widgets.js";
import { copy, csvFile, delimited, save } from "./export.js";
import { Grid } from "./grid.js";
import { planTree } from "./plan.js";
/** @import { Reply } from "../server/sql.js" */

/**
 * A reply as the Query page shows it.
 * @param {Reply} reply
 * @param {string} script what was run; the reply is that of its last statement
 * @param {number} millis
 * @param {AbortSignal} until aborts when it is taken away
 */
export function resultPanel(reply, script, millis, until) {
  const notices = reply.notices.map((notice) => banner("warn", notice));
  if (reply.message !== undefined) {
    return el("div", "messages", banner("good", reply.message, el("small", {}, duration(millis))), ...notices);
  }
  const last = statements(script).at(-1);
  const sql = script.slice(last?.start, last?.end);
  const grid = new Grid(reply);
  const body = el("div", "pane");
  const count = reply.isCut ? `The first ${whole(MOST_ROWS)} rows` : counted(reply.rows.length, "row");
  const toolbar = el(
    "div",
    "toolbar",
    switcher(faces(reply, sql, grid, until), body),
    el("span", { class: "summary", role: "status" }, el("b", reply.isCut ? "warn" : "", count), duration(millis)),
    liveLink(sql),
    button("copy", "Copy", () => copy(delimited(grid.table, "clipboard", true)), "quiet"),
    downloads(grid, reply.isCut && onlyReads(sql) ? sql : null),
  );
  return el("div", "pane", toolbar, notices.length > 0 && el("div", "messages", ...notices), body);
}

/**
 * The ways to look at some rows, each made when it is first chosen.
 * @param {Reply} reply
 * @param {string} sql
 * @param {Grid} grid
 * @param {AbortSignal} until
 * @returns {Record<string, () => HTMLElement>}
 */
function faces(reply, sql, grid, until) {
  const Rows = () => el("div", "pane", grid.element, reply.rows.length === 0 && el("p", "no-rows", "No rows"));
  if (/^explain\b/i.test(sql)) return { Plan: () => planTree(reply.rows.map(String)), Rows };
  if (reply.rows.length < 2 || !shapeOf(reply.columns)) return { Rows };
  return { Rows, Chart: () => new Chart(until).show(reply).element };
}

/** @param {Record<string, () => HTMLElement>} makers @param {HTMLElement} body */
function switcher(makers, body) {
  const names = Object.keys(makers);
  const memory = `face.${names.join()}`;
  /** @type {Record<string, HTMLElement>} */
  const made = {};
  /** @param {string} name */
  function choose(name) {
    remember(memory, name);
    fill(body, (made[name] ??= makers[name]()));
  }
  const chosen = recall(memory, names[0]);
  choose(chosen);
  return segments(names, chosen, choose);
}

/** @param {string} sql */
function liveLink(sql) {
  const [source, ...others] = new Set(namedRelations(sql, catalog.value ?? []).values());
  const isLive = source?.isStored && others.length === 0 && onlyReads(sql);
  return isLive && link("pulse", `Follow ${source.name}`, address("live", { name: source.name }), "quiet");
}

/** Whether a statement can be run again without changing anything. @param {string} sql */
function onlyReads(sql) {
  return /^(select|with|values|\()/i.test(sql) && !/\breturning\b/i.test(sql);
}

/** @param {Grid} grid @param {string | null} sql the query to run again, if the grid lacks some of its rows */
function downloads(grid, sql) {
  /** @param {"csv" | "spreadsheet"} format */
  async function download(format) {
    try {
      if (sql) toast("Running the query again for all its rows");
      save(sql ? await exportRows(sql, format) : csvFile(grid.table, format), "result.csv");
    } catch (failure) {
      toast(messageOf(failure));
    }
  }
  return menu("download", sql ? "Download all" : "Download", [
    ["CSV, exact", () => download("csv")],
    ["CSV for spreadsheets", () => download("spreadsheet")],
  ]);
}
