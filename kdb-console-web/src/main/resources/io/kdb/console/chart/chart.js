import { sorted } from "../result/order.js";
import { el, fill } from "../ui/dom.js";
import { theme } from "../ui/theme.js";
import { picker, segments } from "../ui/widgets.js";
import { chartOptions, hasTimeAxis, seriesColour } from "./options.js";
import { shapeOf } from "./shape.js";
/** @import { Table, Value } from "../server/sql.js" */
/** @import { Drawing, Kind } from "./options.js" */
/** @import { Shape } from "./shape.js" */

/** Rows as candles, lines or bars, under a readout of the exact values at the pointer, or else of the last row. */
export class Chart {
  #controls = el("div", "actions");
  #readout = el("div", "readout");
  #canvas = el("div", { class: "canvas", role: "img", "aria-label": "Chart" });
  element = el("div", "chart pane", el("div", "chart-head", this.#controls, this.#readout), this.#canvas);
  #echarts = echarts.init(this.#canvas, undefined, { width: 600, height: 300 });
  /** @type {Table} */
  #table = { columns: [], rows: [] };
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {string | null} */
  #symbol = null;
  /** Where the pointer is on the x axis. @type {number | undefined} */
  #pointer;
  #picksSymbol;

  /** @param {AbortSignal} until @param {boolean} [picksSymbol] false if the rows are of one symbol already */
  constructor(until, picksSymbol = true) {
    this.#picksSymbol = picksSymbol;
    const sizes = new ResizeObserver(([{ contentRect: box }]) => {
      if (box.width > 0) this.#echarts.resize({ width: box.width, height: box.height });
    });
    sizes.observe(this.#canvas);
    until.addEventListener("abort", () => (sizes.disconnect(), this.#echarts.dispose()));
    theme.follow(() => this.#draw(false), until);
    this.#echarts.on("updateAxisPointer", (/** @type {any} */ { axesInfo }) => {
      this.#pointer = axesInfo.find((/** @type {any} */ axis) => axis.axisDim === "x")?.value;
      this.#read();
    });
  }

  /** Draws these rows. If their columns are those of the last, the zoom and the choices stay. @param {Table} table */
  show(table) {
    const isNew = table.columns !== this.#table.columns;
    this.#table = table;
    if (isNew) this.#arrange();
    this.#draw(isNew);
    return this;
  }

  #arrange() {
    const shape = shapeOf(this.#table.columns);
    if (!shape) {
      this.#drawing = null;
      return;
    }
    /** @type {Kind[]} */
    const kinds = shape.isTimed ? ["Lines", "Bars"] : ["Bars", "Lines"];
    if (shape.candle) kinds.unshift("Candles");
    const drawing = { kind: kinds[0], shape, rows: [], shown: firstShown(this.#table, shape) };
    this.#drawing = drawing;
    const kind = segments(kinds, kinds[0], (choice) => ((drawing.kind = choice), this.#draw(true)));
    fill(this.#controls, this.#symbolPicker(shape), kind);
  }

  /** @param {Shape} shape */
  #symbolPicker({ symbol }) {
    this.#symbol = null;
    if (symbol < 0 || !this.#picksSymbol) return null;
    const symbols = [...new Set(this.#table.rows.map((row) => label(row[symbol])))].sort();
    this.#symbol = symbols[0];
    return picker("Symbol", symbols, symbols[0], (choice) => ((this.#symbol = choice), this.#draw(true)));
  }

  /** @param {boolean} afresh */
  #draw(afresh) {
    if (!this.#drawing) return;
    const { x, isTimed, symbol } = this.#drawing.shape;
    const rows = this.#table.rows.filter(
      (row) => (this.#symbol === null || label(row[symbol]) === this.#symbol) && (!isTimed || row[x] !== null),
    );
    this.#drawing.rows = isTimed ? sorted({ columns: this.#table.columns, rows }, x) : rows;
    this.#echarts.setOption(chartOptions(this.#drawing), { notMerge: afresh });
    if (afresh) fill(this.#readout, el("time"), ...this.#legend(this.#drawing));
    this.#read();
  }

  /** Beside candles it only names the values. Beside lines and bars each entry turns its column on and off. @param {Drawing} drawing */
  #legend(drawing) {
    const { kind, shape, shown } = drawing;
    /** @param {number} column */
    const content = (column) => [this.#table.columns[column].name, el("b", { "data-column": column })];
    if (kind === "Candles") {
      return [...(shape.candle ?? []), shape.volume].filter((i) => i >= 0).map((i) => el("span", {}, ...content(i)));
    }
    return shape.values.map((column) => {
      const box = el("input", { type: "checkbox", checked: shown.includes(column) });
      box.style.accentColor = `var(--${seriesColour(shape, column)})`;
      box.onchange = () => {
        drawing.shown = box.checked ? [...drawing.shown, column] : drawing.shown.filter((other) => other !== column);
        this.#echarts.setOption(chartOptions(drawing), { replaceMerge: "series" });
      };
      return el("label", {}, box, ...content(column));
    });
  }

  #read() {
    if (!this.#drawing) return;
    const { kind, shape } = this.#drawing;
    const row = rowAt(this.#drawing, this.#pointer) ?? [];
    this.#readout.querySelector("time")?.replaceChildren(String(row[shape.x] ?? ""));
    this.#readout.querySelectorAll("b").forEach((value) => fill(value, label(row[Number(value.dataset.column)])));
    const [open, , , close] = shape.candle ?? [];
    this.#readout.dataset.trend = kind !== "Candles" ? "" : Number(row[close]) < Number(row[open]) ? "down" : "up";
  }
}

/** @param {Value | undefined} value */
function label(value) {
  return value === undefined ? "" : String(value ?? "NULL");
}

/** @param {Drawing} drawing @param {number | undefined} pointer */
function rowAt(drawing, pointer) {
  const { rows, shape } = drawing;
  if (pointer === undefined) return rows.at(-1);
  if (!hasTimeAxis(drawing)) return rows[pointer];
  return rows.findLast((row) => Date.parse(String(row[shape.x])) <= pointer) ?? rows[0];
}

/** The likeliest price, and the columns near enough to it in size to share its axis. @param {Table} table @param {Shape} shape */
function firstShown({ columns, rows }, { values, price }) {
  const lead = values.find((i) => i === price) ?? values.find((i) => columns[i].type === "DOUBLE") ?? values[0];
  /** @param {number} column */
  const size = (column) => Math.abs(Number(rows.findLast((row) => row[column] !== null)?.[column]));
  const isAlike = (/** @type {number} */ i) =>
    columns[i].type === columns[lead].type && Math.abs(Math.log2(size(i) / size(lead))) < 1;
  return values.filter((i) => i === lead || isAlike(i));
}
