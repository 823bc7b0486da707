import { isNumber } from "../server/sql.js";
import { el, fill, place } from "../ui/dom.js";
import { dialog } from "../ui/widgets.js";
import { copy, delimited } from "./export.js";
import { sorted } from "./order.js";
import { Selection } from "./selection.js";
/** @import { Table } from "../server/sql.js" */

const ROW_HEIGHT = 28;
const HEADER_HEIGHT = 44;
const LETTER_WIDTH = 7.6;
const CELL_PADDING = 28;
const MOST_LETTERS = 64;
const SPARE_ROWS = 8;

/** A table of any size, of which only the cells in sight are elements. */
export class Grid {
  element = el("div", { class: "grid", role: "grid", tabindex: 0, "aria-label": "Rows" });
  /** The rows in the order shown. @type {Table} */
  table;
  #header = el("div", { class: "grid-header", role: "row" });
  #body = el("div", { class: "grid-body", role: "rowgroup" });
  #unsorted;
  #selection;
  #order = { column: -1, direction: /** @type {1 | -1} */ (1) };
  /** Where each column starts, and last where the grid ends. The row numbers come before the first. */
  #edges;

  /** @param {Table} table */
  constructor(table) {
    this.table = this.#unsorted = table;
    this.#selection = new Selection(table);
    this.#edges = edgesOf(table);
    const width = this.#edges[table.columns.length];
    this.element.ariaRowCount = String(table.rows.length + 1);
    place(this.element, { "--row-height": ROW_HEIGHT, "--gutter": this.#edges[0], "--width": width });
    place(this.#header, { height: HEADER_HEIGHT });
    fill(this.element, this.#header, place(this.#body, { height: table.rows.length * ROW_HEIGHT }));
    this.element.onscroll = () => this.#draw();
    this.element.onkeydown = (event) => this.#press(event) && event.preventDefault();
    this.#body.onpointerdown = (event) => this.#point(event, event.shiftKey);
    this.#body.onpointermove = (event) => this.#body.hasPointerCapture(event.pointerId) && this.#point(event, true);
    this.#body.ondblclick = () => this.#showValue();
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const columns = range(this.#columnAt(scrollLeft), this.#columnAt(scrollLeft + clientWidth) + 1);
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.table.rows.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    fill(this.#header, el("div", "number"), ...columns.map((column) => this.#heading(column)));
    fill(this.#body, ...range(first, end).map((row) => this.#row(row, columns)));
  }

  /** @param {number} x */
  #columnAt(x) {
    const column = this.#edges.findLastIndex((edge) => edge <= x);
    return Math.max(0, Math.min(column, this.table.columns.length - 1));
  }

  /** @param {number} column */
  #heading(column) {
    const { name, type } = this.table.columns[column];
    const order = this.#order.direction > 0 ? "ascending" : "descending";
    const sort = this.#order.column === column && order;
    const attributes = { role: "columnheader", title: name, "aria-sort": sort, click: () => this.#sortBy(column) };
    return this.#placed(el("div", attributes, el("b", {}, name), el("small", {}, type.toLowerCase())), column);
  }

  /** @param {number} row @param {number[]} columns */
  #row(row, columns) {
    const cells = columns.map((column) => this.#cell(row, column));
    const line = el("div", { role: "row", "aria-rowindex": row + 2 }, el("div", "number", String(row + 1)), ...cells);
    return place(line, { top: row * ROW_HEIGHT });
  }

  /** @param {number} row @param {number} column */
  #cell(row, column) {
    const value = this.table.rows[row][column];
    const { focus } = this.#selection;
    const attributes = { role: "gridcell", "aria-selected": String(this.#selection.has({ row, column })) };
    const cell = el("div", attributes, String(value ?? "NULL").slice(0, 2 * MOST_LETTERS));
    cell.classList.toggle("null", value === null);
    cell.classList.toggle("focus", focus.row === row && focus.column === column);
    return this.#placed(cell, column);
  }

  /** @param {HTMLElement} cell @param {number} column */
  #placed(cell, column) {
    cell.classList.add("cell");
    cell.classList.toggle("numeric", isNumber(this.table.columns[column]));
    return place(cell, { left: this.#edges[column], width: this.#edges[column + 1] - this.#edges[column] });
  }

  /** Goes from ascending to descending to the query's own order. @param {number} column */
  #sortBy(column) {
    const isAgain = this.#order.column === column;
    const isReset = isAgain && this.#order.direction < 0;
    this.#order = { column: isReset ? -1 : column, direction: isAgain ? -1 : 1 };
    const rows = isReset ? this.#unsorted.rows : sorted(this.#unsorted, column, this.#order.direction);
    this.table = { columns: this.table.columns, rows };
    this.#draw();
  }

  /** @param {PointerEvent} event @param {boolean} extend */
  #point(event, extend) {
    const { left, top } = this.#body.getBoundingClientRect();
    const row = Math.floor((event.clientY - top) / ROW_HEIGHT);
    this.#body.setPointerCapture(event.pointerId);
    this.#selection.moveTo({ row, column: this.#columnAt(event.clientX - left) }, extend);
    this.element.focus({ preventScroll: true });
    this.#draw();
  }

  /** Tells whether the key was the grid's. @param {KeyboardEvent} event */
  #press(event) {
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
    if (this.table.rows.length === 0 || event.altKey) return false;
    if (this.#selection.moveBy(event, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 2)) this.#reveal();
    else if (key === "Ctrl+a") this.#selection.selectAll();
    else if (key === "Ctrl+c") this.#copySelection();
    else if (key === "s") this.#sortBy(this.#selection.focus.column);
    else if (key === "Enter") this.#showValue();
    else return false;
    this.#draw();
    return true;
  }

  #reveal() {
    const { row, column } = this.#selection.focus;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const top = Math.max(scrollTop, (row + 1) * ROW_HEIGHT + HEADER_HEIGHT - clientHeight);
    const left = Math.max(scrollLeft, this.#edges[column + 1] - clientWidth);
    this.element.scrollTo(Math.min(left, this.#edges[column] - this.#edges[0]), Math.min(top, row * ROW_HEIGHT));
  }

  #copySelection() {
    const part = this.#selection.of(this.table);
    const isOneCell = part.rows.length === 1 && part.columns.length === 1;
    copy(isOneCell ? String(part.rows[0][0] ?? "") : delimited(part, "clipboard", false));
  }

  #showValue() {
    const { row, column } = this.#selection.focus;
    dialog(this.table.columns[column].name, el("pre", {}, String(this.table.rows[row][column] ?? "NULL")));
  }
}

/** @param {Table} table */
function edgesOf({ columns, rows }) {
  const edges = [Math.ceil(String(rows.length).length * LETTER_WIDTH) + CELL_PADDING];
  columns.forEach(({ name, type }, i) => {
    const least = Math.max(name.length + 2, type.length);
    const letters = rows.reduce((most, row) => Math.max(most, String(row[i]).length), least);
    edges.push(edges[i] + Math.ceil(Math.min(letters, MOST_LETTERS) * LETTER_WIDTH) + CELL_PADDING);
  });
  return edges;
}

/** @param {number} start @param {number} end */
function range(start, end) {
  return Array.from({ length: end - start }, (_, i) => start + i);
}
