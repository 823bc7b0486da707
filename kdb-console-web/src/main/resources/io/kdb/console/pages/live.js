import { Chart } from "../chart/chart.js";
import { Feed, symbolsOf } from "../chart/feed.js";
import { namedSymbol, shapeOf } from "../chart/shape.js";
import { catalog, describe, typedName } from "../server/catalog.js";
import { el, fill } from "../ui/dom.js";
import { address, go } from "../ui/router.js";
import { Latest, pause } from "../ui/signal.js";
import { banner, button, emptyState, link, messageOf, picker, segments } from "../ui/widgets.js";
/** @import { Page } from "../app/main.js" */
/** @import { Source } from "../chart/feed.js" */
/** @import { Relation } from "../server/catalog.js" */
/** @import { Column } from "../server/sql.js" */
/** @import { QueryPage } from "./query.js" */

const LENGTHS = ["120", "500", "5000"];
const FRAME_MILLIS = 120;
const RETRY_MILLIS = 2000;

/** A chart that follows a table or a materialized view. @param {QueryPage} query @returns {Page} */
export function livePage(query) {
  const element = el("div", "pane");
  const views = new Latest();
  /** @param {URLSearchParams} parameters @param {AbortSignal} until */
  function enter(parameters, until) {
    // A browser has few connections for one server, so a page out of sight gives its stream up.
    async function restart() {
      const signal = AbortSignal.any([until, views.start()]);
      if (!catalog.value || document.hidden) return;
      const wish = Object.fromEntries(parameters);
      const content = await compose(catalog.value, wish, query, signal).catch((failure) => [
        el("div", "messages", banner("bad", messageOf(failure))),
      ]);
      if (!signal.aborted) fill(element, ...content);
    }
    document.addEventListener("visibilitychange", restart, { signal: until });
    catalog.follow(restart, until);
  }
  return { title: "Live", icon: "candles", element, enter };
}

/**
 * @param {Relation[]} relations
 * @param {Record<string, string | undefined>} wish the address's name, symbol and rows
 * @param {QueryPage} query
 * @param {AbortSignal} signal
 */
async function compose(relations, wish, query, signal) {
  const stored = relations.filter((one) => one.isStored);
  const relation = stored.find((one) => one.name === wish.name) ?? (wish.name ? undefined : likeliest(stored));
  if (!relation) return [nothingToFollow(wish.name)];
  const { name } = relation;
  const names = stored.map((one) => one.name);
  const sources = picker("Table or view", names, name, (choice) => go(address("live", { name: choice })));
  const columns = await describe(relation);
  const time = columns.find((column) => column.is_time)?.name;
  if (!time || !shapeOf(columns)) {
    const reason = `${name} has no ${time ? "column of numbers" : "time column"}. Choose another table or view above.`;
    return [el("div", "toolbar", sources), emptyState("candles", "Nothing to draw", reason)];
  }
  const key = namedSymbol(columns) ?? columns.find((column) => column.is_key);
  const source = { name, time, key: key?.name, isClustered: Boolean(key?.is_key) };
  const symbols = await symbolsOf(source, signal);
  const symbol = source.key && (wish.symbol ?? symbols[0]);
  const rows = LENGTHS.find((length) => length === wish.rows) ?? LENGTHS[0];
  /** @param {Record<string, string>} change */
  const revise = (change) => go(address("live", { name, ...(symbol && { symbol }), rows, ...change }));
  const state = el("span", { class: "summary", role: "status" });
  const candles = candleView(source, columns);
  const toolbar = el(
    "div",
    "toolbar",
    sources,
    symbol && picker("Symbol", [...new Set([...symbols, symbol])], symbol, (choice) => revise({ symbol: choice })),
    state,
    candles && button("layers", "Make a view of candles", () => query.propose(candles), "quiet"),
    el("small", {}, "Last"),
    segments(LENGTHS, rows, (choice) => revise({ rows: choice })),
  );
  const body = el("div", "pane");
  draw(new Feed(source, symbol, Number(rows)), { body, state, restart: () => revise({}) }, signal);
  return [toolbar, body];
}

/**
 * Keeps a chart up with a feed, and subscribes again when the stream breaks.
 * @param {Feed} feed
 * @param {{body: HTMLElement, state: HTMLElement, restart: () => unknown}} page
 * @param {AbortSignal} signal
 */
async function draw(feed, { body, state, restart }, signal) {
  if (signal.aborted) return;
  const chart = new Chart(signal, false);
  const waiting = emptyState("clock", "No rows yet", "The chart starts with the first commit.");
  let frame = 0;
  function paint() {
    frame = 0;
    if (signal.aborted) return;
    const table = feed.table();
    const content = table.rows.length > 0 ? chart.show(table).element : waiting;
    if (!body.contains(content)) fill(body, content);
    if (!state.querySelector(".good")) fill(state, el("span", "state good live", "Live"));
    if (feed.hasMetSymbol()) restart();
  }
  for (; !signal.aborted; await pause(RETRY_MILLIS)) {
    const end = await feed.follow(() => (frame ||= setTimeout(paint, FRAME_MILLIS)), signal).catch(messageOf);
    clearTimeout(frame);
    frame = 0;
    fill(state, el("span", "state warn", `Reconnecting${end ? `: ${end}` : ""}`));
  }
}

/** @param {Relation[]} relations */
function likeliest(relations) {
  const hasCandles = (/** @type {Relation} */ one) => one.columns.some((name) => /close/i.test(name));
  return relations.find(hasCandles) ?? relations.at(0);
}

/** @param {string | undefined} name */
function nothingToFollow(name) {
  const text = "This page draws a table or a materialized view, and moves with each commit.";
  const action = name
    ? link("candles", "Choose another", "#live")
    : link("upload", "Import a file", "#import", "primary");
  return emptyState("candles", name ? `Nothing called ${name} can be followed` : "Nothing to follow yet", text, action);
}

/** The statement that makes candles of a table of ticks. @param {Source} source @param {Column[]} columns */
function candleView({ name, time, key }, columns) {
  const shape = shapeOf(columns);
  if (!shape || shape.candle || shape.price < 0) return null;
  const price = typedName(columns[shape.price].name);
  const volume = shape.volume < 0 ? "" : `, sum(${typedName(columns[shape.volume].name)}) AS volume`;
  return `CREATE MATERIALIZED VIEW ${typedName(`${name}_1m`)} AS
SELECT ${(key ? [time, key] : [time]).map(typedName).join(", ")},
  first(${price}) AS open, max(${price}) AS high, min(${price}) AS low, last(${price}) AS close${volume}
FROM ${typedName(name)} SAMPLE BY 1m`;
}
