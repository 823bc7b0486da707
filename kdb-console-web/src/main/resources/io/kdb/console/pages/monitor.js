import { catalog } from "../server/catalog.js";
import { query, records } from "../server/sql.js";
import { followsCommits, samples } from "../server/stats.js";
import { el, refill, svg } from "../ui/dom.js";
import { bytes, compact, counted, duration, whole } from "../ui/format.js";
import { pause } from "../ui/signal.js";
import { button, messageOf, toast } from "../ui/widgets.js";
import { statusOf } from "./status.js";
/** @import { Page } from "../app/main.js" */
/** @import { Size, Stats } from "../server/stats.js" */
/** @import { Child } from "../ui/dom.js" */

const RUNNING = "SELECT id, user_name, elapsed_ms, rows_read, query FROM queries() WHERE elapsed_ms >= 500 ORDER BY id";
const RUNNING_EVERY_MILLIS = 2000;

/** @returns {Page} */
export function monitorPage() {
  const [tiles, lists, running] = [el("div", "tiles"), el("div", "cards"), el("div", "cards")];
  /** @param {URLSearchParams} _ @param {AbortSignal} until */
  async function enter(_, until) {
    samples.follow((all) => {
      if (all.length === 0) return;
      refill(tiles, ...tilesOf(all));
      refill(lists, ...listsOf(all[all.length - 1]));
    }, until);
    for (; !until.aborted; await pause(RUNNING_EVERY_MILLIS)) {
      const statements = document.hidden ? null : await records(RUNNING, until).catch(() => null);
      if (statements) refill(running, runningCard(statements));
    }
  }
  return { title: "Monitor", icon: "pulse", element: el("div", "sheet", tiles, lists, running), enter };
}

/** @param {Stats[]} all */
function tilesOf(all) {
  const { memory, subscribers, tables, materialized_views: views } = all[all.length - 1];
  /** @param {(stats: Stats) => number} count */
  const perSecond = (count) =>
    all.slice(1).map((stats, i) => Math.max(0, (1000 * (count(stats) - count(all[i]))) / (stats.at - all[i].at)));
  /** @param {Size[]} sizes @param {"rows" | "disk_bytes"} field */
  const total = (sizes, field) => sizes.reduce((sum, size) => sum + size[field], 0);
  const rows = all.map((stats) => total(stats.tables, "rows"));
  const lags = all.map((stats) =>
    Math.max(0, ...stats.materialized_views.filter(followsCommits).map((view) => view.lag_ms)),
  );
  const heap = all.map((stats) => stats.memory.heap_used_bytes);
  const growth = perSecond((stats) => total(stats.tables, "rows"));
  const commits = perSecond((stats) => stats.times.commit.count);
  const statements = perSecond((stats) => stats.times.query.count);
  return [
    tile("Rows", rows, compact, `${bytes(total([...tables, ...views], "disk_bytes"))} in segments`),
    tile("New rows a second", growth, compact, `${compact(commits.at(-1) ?? 0)} commits a second`),
    tile("Statements a second", statements, compact, `${bytes(memory.queries_used_bytes)} held by queries`),
    tile("Greatest view lag", lags, duration, counted(subscribers, "subscriber")),
    tile("Heap", heap, bytes, `of ${bytes(memory.heap_max_bytes)}`),
  ];
}

/** @param {string} title @param {number[]} values @param {(value: number) => string} format @param {string} note */
function tile(title, values, format, note) {
  const top = Math.max(...values) || 1;
  const points = values
    .map((value, i) => `${(100 * i) / (values.length - 1 || 1)},${30 - (27 * value) / top}`)
    .join(" ");
  const trend = svg(
    "svg",
    { viewBox: "0 0 100 32", preserveAspectRatio: "none", "aria-hidden": "true" },
    values.length > 1 && svg("polygon", { points: `0,32 ${points} 100,32` }),
    svg("polyline", { points }),
  );
  return el("div", "tile", el("h2", {}, title), el("b", {}, format(values.at(-1) ?? 0)), el("small", {}, note), trend);
}

/** @param {Stats} stats */
function listsOf({ times, tables, materialized_views: views }) {
  const timeRows = Object.entries(times).map(([name, { count, p50_ms, p99_ms, p999_ms, max_ms }]) => [
    name,
    whole(count),
    ...[p50_ms, p99_ms, p999_ms, max_ms].map((millis) => (count > 0 ? duration(millis) : "–")),
  ]);
  const tableRows = tables.map(({ name, rows, disk_bytes }) => [name, whole(rows), bytes(disk_bytes)]);
  const viewRows = views.map((view) => {
    const relation = catalog.value?.find(({ name }) => name === view.name);
    const counts = [view.pending_ranges, view.refreshes, view.rows].map(whole);
    const name = el("span", {}, view.name, view.last_error && el("small", "fault", view.last_error));
    return [name, view.table, relation && statusOf(relation), ...counts, bytes(view.disk_bytes)];
  });
  const viewHeadings = ["View", "Reads", "Status and lag", "Pending ranges", "Refreshes", "Rows", "Segments"];
  return [
    card("Times since the start", ["Work", "Count", "p50", "p99", "p99.9", "Longest"], timeRows, ""),
    card("Tables", ["Table", "Rows", "Segments"], tableRows, "No tables yet."),
    card("Materialized views", viewHeadings, viewRows, "No materialized views yet.", "wide"),
  ];
}

/** @param {Record<string, string>[]} statements */
function runningCard(statements) {
  /** @param {string} id */
  const cancel = (id) => query(`CANCEL QUERY ${id}`).catch((failure) => toast(messageOf(failure)));
  const rows = statements.map(({ id, user_name, elapsed_ms, rows_read, query: sql }) => [
    el("code", {}, sql.slice(0, 300)),
    user_name,
    duration(Number(elapsed_ms)),
    whole(Number(rows_read)),
    button("stop", "Cancel", () => cancel(id), "quiet"),
  ]);
  const headings = ["Statement", "User", "For", "Rows read", ""];
  return card("Running now", headings, rows, "No statement has been running for over half a second.", "wide");
}

/** @param {string} title @param {string[]} headings @param {Child[][]} rows @param {string} whenEmpty */
function card(title, headings, rows, whenEmpty, look = "") {
  const lines = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  const table = el("table", {}, el("tr", {}, ...headings.map((heading) => el("th", {}, heading))), ...lines);
  const content = rows.length > 0 ? table : el("p", {}, whenEmpty);
  return el("section", { class: `card ${look}`, "aria-label": title }, el("h2", {}, title), content);
}
