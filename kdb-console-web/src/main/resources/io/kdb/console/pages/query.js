import { Editor } from "../editor/editor.js";
import { record, showHistory } from "../editor/history.js";
import { statements } from "../editor/statements.js";
import { resultPanel } from "../result/panel.js";
import { catalog, reloadCatalog } from "../server/catalog.js";
import { ServerError } from "../server/http.js";
import { execute, inTransaction } from "../server/session.js";
import { el, fill } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";
import { go } from "../ui/router.js";
import { Latest } from "../ui/signal.js";
import { splitter } from "../ui/splitter.js";
import { banner, button, messageOf } from "../ui/widgets.js";
import { welcome } from "./welcome.js";
/** @import { Span } from "../editor/statements.js" */

/** The editor, above the reply to what it last ran. */
export class QueryPage {
  title = "Query";
  icon = /** @type {const} */ ("code");
  element = el("div", "pane query");
  #editor = new Editor();
  #output = el("section", { class: "pane output", "aria-label": "Result" });
  #clock = el("span", "summary");
  #shown = new Latest();
  /** @type {AbortController | null} */
  #running = null;

  constructor() {
    const pane = this.#editor.element;
    fill(this.element, this.#toolbar(), pane, splitter(pane, "height", "editor", 240), this.#output);
    catalog.follow(
      (all) =>
        all &&
        fill(
          this.#output,
          welcome(all, (sql) => this.run(sql)),
        ),
      this.#shown.start(),
    );
  }

  /** @param {URLSearchParams} _ @param {AbortSignal} until */
  enter(_, until) {
    addEventListener("keydown", (event) => this.#press(event), { capture: true, signal: until });
    this.#editor.focus();
  }

  /** Adds a statement to the editor, for the user to run. @param {string} sql */
  propose(sql) {
    go("#query");
    this.#editor.append(sql);
  }

  /** @param {string} sql */
  run(sql) {
    this.propose(sql);
    this.#send(this.#editor.chosen());
    this.#editor.deselect();
  }

  /** @param {string} text */
  insert(text) {
    go("#query");
    this.#editor.insert(text);
  }

  #toolbar() {
    const run = button("play", "Run", () => this.#send(this.#editor.chosen()), "primary");
    const cancel = button("stop", "Cancel", () => this.#running?.abort());
    const transaction = el("span", "state warn", "In a transaction");
    run.classList.add("when-idle");
    cancel.classList.add("when-running");
    inTransaction.follow((is) => (transaction.hidden = !is));
    return el(
      "div",
      "toolbar",
      run,
      cancel,
      button(null, "Run all", () => this.#runAll(), "quiet"),
      button(null, "Explain", () => this.#explain(), "quiet"),
      this.#clock,
      transaction,
      button("clock", "History", () => this.#showHistory(), "quiet"),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (document.querySelector("dialog[open]")) return;
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "") + event.key;
    if (key === "Ctrl+Enter") this.#send(this.#editor.chosen());
    else if (key === "Ctrl+Shift+Enter") this.#runAll();
    else if (key === "Ctrl+e") this.#explain();
    else if (key === "Ctrl+h") this.#showHistory();
    else if (key === "Escape" && this.#running) this.#running.abort();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #showHistory() {
    showHistory((sql) => this.propose(sql));
  }

  #runAll() {
    this.#send({ start: 0, end: this.#editor.text.length });
  }

  /** Of several statements only the first, since the others would be run. */
  #explain() {
    const { start = 0, end = 0 } = this.#editor.chosen() ?? {};
    const [first] = statements(this.#editor.text.slice(start, end));
    if (!first) return;
    const isExplained = /^explain\b/i.test(this.#editor.text.slice(start + first.start));
    this.#send({ start: start + first.start, end: start + first.end }, isExplained ? "" : "EXPLAIN ");
  }

  /** @param {Span | undefined} span @param {string} [prefix] */
  async #send(span, prefix = "") {
    const text = this.#editor.text;
    if (!span || this.#running || statements(text.slice(span.start, span.end)).length === 0) return;
    const sql = prefix + text.slice(span.start, span.end);
    const started = performance.now();
    const running = this.#begin(started);
    const { signal } = running;
    try {
      const reply = await execute(sql, signal);
      fill(this.#output, resultPanel(reply, sql, performance.now() - started, this.#shown.start()));
      record(sql, reply.message ?? counted(reply.rows.length, "row"));
    } catch (failure) {
      this.#fail(signal.aborted ? null : failure, text === this.#editor.text ? span.start - prefix.length : null);
      record(sql, signal.aborted ? "cancelled" : "failed");
    } finally {
      running.abort();
      if (!/^select\b[^;]*;?$/i.test(sql)) reloadCatalog();
    }
  }

  /** Shows that a run is on, until the controller that it returns is aborted. @param {number} started */
  #begin(started) {
    const running = (this.#running = new AbortController());
    const tick = () => fill(this.#clock, `Running for ${duration(Math.round(performance.now() - started))}`);
    const ticking = setInterval(tick, 200);
    this.#editor.closeCompletions();
    this.#editor.clearError();
    this.element.ariaBusy = "true";
    running.signal.onabort = () => {
      clearInterval(ticking);
      fill(this.#clock);
      this.element.ariaBusy = this.#running = null;
    };
    return running;
  }

  /**
   * @param {unknown} failure null if the user cancelled
   * @param {number | null} origin where the SQL starts in the editor, unless that has been edited since
   */
  #fail(failure, origin) {
    const { position, completed, hint } = failure instanceof ServerError ? failure.reply : {};
    const isMarked = position !== undefined && origin !== null;
    // The server counts lines from the start of the statement, and the editor from the top.
    const message = isMarked ? messageOf(failure).replace(/^line \d+, column \d+: /, "") : messageOf(failure);
    const where = isMarked && this.#editor.markError(origin + Number(position), message);
    const before = completed && `${counted(Number(completed), "statement")} before it ran`;
    const note = [where, before, hint].filter(Boolean).join(" · ");
    const report = failure ? banner("bad", message, el("small", {}, note)) : banner("warn", "Cancelled");
    this.#shown.stop();
    fill(this.#output, el("div", "messages", report));
  }
}
