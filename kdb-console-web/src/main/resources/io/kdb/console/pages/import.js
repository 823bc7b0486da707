import { save } from "../result/export.js";
import { Grid } from "../result/grid.js";
import { firstRows, reloadCatalog } from "../server/catalog.js";
import { parseExactly, request } from "../server/http.js";
import { isTime } from "../server/sql.js";
import { el, fill } from "../ui/dom.js";
import { bytes, counted } from "../ui/format.js";
import { address, go } from "../ui/router.js";
import { Latest } from "../ui/signal.js";
import { banner, button, emptyState, link, messageOf, toast } from "../ui/widgets.js";
import { importOptions } from "./import-options.js";
/** @import { Column, Value } from "../server/sql.js" */
/** @import { QueryPage } from "./query.js" */

/**
 * @typedef {object} Outcome the reply of /imp
 * @property {string} table
 * @property {boolean} created
 * @property {string} rows
 * @property {Column[]} columns
 * @property {Value[][]} preview
 * @property {string[]} [notices]
 * @property {string} [header] the file's, if rows were rejected
 * @property {{line: string, reason: string, text: string}[]} [rejected]
 */

const REASONS_SHOWN = 3;

/** Takes a file, and shows what an import would make of it before it does. */
export class ImportPage {
  title = "Import";
  icon = /** @type {const} */ ("upload");
  element = el("div", "pane import");
  #chooser = el("input", { type: "file", hidden: true });
  #name = el("input", { required: true, spellcheck: "false", change: () => this.#preview() });
  #options = importOptions(() => this.#preview());
  #form = el("fieldset");
  #body = el("div", "pane");
  #upload = new Latest();
  #file = new File([], "");
  #query;

  /** @param {QueryPage} query */
  constructor(query) {
    this.#query = query;
    this.#chooser.onchange = () => this.take([...(this.#chooser.files ?? [])]);
    this.#invite();
  }

  /** @param {File[]} files */
  take(files) {
    go("#import");
    if (files.length === 0 || this.#form.disabled) return;
    if (files.length > 1) toast(`One file at a time: this is ${files[0].name}`);
    this.#file = files[0];
    this.#chooser.value = "";
    this.#name.value = tableName(this.#file.name);
    this.#options = importOptions(() => this.#preview());
    const toolbar = el(
      "div",
      "toolbar",
      el("span", "summary", el("b", {}, this.#file.name), bytes(this.#file.size)),
      el("label", "inline", "Into the table", this.#name),
      button("upload", "Import", () => this.#load(), "primary"),
      button(null, "Discard", () => this.#invite(), "quiet"),
    );
    fill(this.element, fill(this.#form, toolbar, this.#options.element), this.#body);
    this.#preview();
  }

  #invite() {
    this.#upload.stop();
    const text = "CSV, TSV, Parquet, JSON Lines or line protocol, zipped or not. You see the columns before they load.";
    const choose = button(null, "Choose a file", () => this.#chooser.click(), "primary");
    fill(
      this.element,
      el("div", "drop-zone", emptyState("upload", "Drop a file anywhere", text, choose), this.#chooser),
    );
  }

  async #preview() {
    const outcome = await this.#send(true);
    if (!outcome) return;
    const target = `${outcome.created ? "the new table" : "the existing table"} ${outcome.table}`;
    const verdict = banner("good", `${counted(Number(outcome.rows), "row")} can go into ${target}.`, ...notes(outcome));
    const grid = new Grid({ columns: outcome.columns, rows: outcome.preview });
    fill(this.#body, el("div", "messages", verdict, rejections(outcome)), grid.element);
  }

  async #load() {
    this.#form.disabled = true;
    const outcome = await this.#send(false);
    this.#form.disabled = false;
    if (!outcome) return;
    const { table: name, rows, columns } = outcome;
    const done = emptyState(
      "check",
      `${counted(Number(rows), "row")} imported into ${name}`,
      `From ${this.#file.name}, in one commit.`,
      columns.some(isTime) && link("candles", "Chart it", address("live", { name }), "primary"),
      button("table", "See the rows", () => this.#query.run(firstRows(name))),
      button(null, "Import another", () => this.#invite(), "quiet"),
    );
    await reloadCatalog();
    done.append(...notes(outcome), rejections(outcome) ?? "");
    fill(this.element, done);
  }

  /** Gives null after a failure, which it shows. @param {boolean} isDryRun @returns {Promise<Outcome | null>} */
  async #send(isDryRun) {
    const signal = this.#upload.start();
    const fixed = { name: this.#name.value.trim(), filename: this.#file.name, dry_run: String(isDryRun) };
    const parameters = new URLSearchParams([...Object.entries(fixed), ...this.#options.parameters()]);
    const cancel = () => (this.#upload.stop(), fill(this.#body, el("div", "messages", banner("warn", "Cancelled"))));
    const activity = isDryRun ? "Checking every row" : "Importing";
    fill(this.#body, el("div", "empty", el("h2", {}, activity), el("progress"), button("stop", "Cancel", cancel)));
    this.#options.pointOut("");
    try {
      const response = await request(`imp?${parameters}`, { method: "POST", body: this.#file, signal });
      return parseExactly(await response.text());
    } catch (failure) {
      if (signal.aborted) return null;
      this.#options.pointOut(messageOf(failure));
      fill(this.#body, el("div", "messages", banner("bad", messageOf(failure))));
      return null;
    }
  }
}

/** @param {Outcome} outcome */
function notes({ notices = [] }) {
  return notices.map((notice) => el("small", {}, notice));
}

/** The rows that were skipped, to be mended and imported again. @param {Outcome} outcome */
function rejections({ table, header, rejected }) {
  if (!rejected) return null;
  const lines = [...(header ? [header] : []), ...rejected.map(({ text }) => text)];
  const download = () => save(new Blob(lines.map((line) => `${line}\n`)), `${table}.rejected`);
  const reasons = rejected.slice(0, REASONS_SHOWN).map(({ reason }) => el("small", {}, reason));
  const title = `${counted(rejected.length, "bad row")} skipped`;
  return banner("warn", title, ...reasons, button("download", "Save the bad rows", download, "quiet"));
}

/** `ACME 2026.csv.gz` gives `acme_2026`. @param {string} fileName */
function tableName(fileName) {
  const stem = fileName.toLowerCase().replace(/(\.\w+)?(\.gz|\.zip)?$/, "");
  const words = stem.match(/[\p{L}\p{N}]+/gu) ?? ["imported"];
  return words.join("_").replace(/^\d/, "t_$&").slice(0, 63);
}
