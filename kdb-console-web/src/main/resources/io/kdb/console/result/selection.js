/** @import { Table } from "../server/sql.js" */

/** @typedef {{row: number, column: number}} Cell */

/** A rectangle of a grid's cells, from where it began to the cell that the keys move. */
export class Selection {
  /** @type {Cell} */
  anchor = { row: 0, column: 0 };
  /** @type {Cell} */
  focus = this.anchor;
  #last;

  /** @param {Table} table */
  constructor({ rows, columns }) {
    this.#last = { row: rows.length - 1, column: columns.length - 1 };
  }

  /** @param {Cell} cell it may lie beyond the edges @param {boolean} extend */
  moveTo({ row, column }, extend) {
    this.focus = {
      row: Math.max(0, Math.min(row, this.#last.row)),
      column: Math.max(0, Math.min(column, this.#last.column)),
    };
    if (!extend) this.anchor = this.focus;
  }

  /**
   * Moves as a spreadsheet does, and tells whether the key was one that moves.
   * @param {KeyboardEvent} event
   * @param {number} page how many rows are in sight
   */
  moveBy({ key, ctrlKey, metaKey, shiftKey }, page) {
    const far = ctrlKey || metaKey;
    const step = far ? Infinity : 1;
    const move = {
      ArrowUp: [-step, 0],
      ArrowDown: [step, 0],
      ArrowLeft: [0, -step],
      ArrowRight: [0, step],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [far ? -Infinity : 0, -Infinity],
      End: [far ? Infinity : 0, Infinity],
    }[key];
    if (move) this.moveTo({ row: this.focus.row + move[0], column: this.focus.column + move[1] }, shiftKey);
    return Boolean(move);
  }

  selectAll() {
    this.anchor = this.#last;
    this.focus = { row: 0, column: 0 };
  }

  /** @param {Cell} cell */
  has({ row, column }) {
    const { anchor, focus } = this;
    return (row - anchor.row) * (row - focus.row) <= 0 && (column - anchor.column) * (column - focus.column) <= 0;
  }

  /** @param {Table} table @returns {Table} */
  of({ columns, rows }) {
    /** @template T @param {T[]} items @param {keyof Cell} axis */
    const cut = (items, axis) =>
      items.slice(Math.min(this.anchor[axis], this.focus[axis]), Math.max(this.anchor[axis], this.focus[axis]) + 1);
    return { columns: cut(columns, "column"), rows: cut(rows, "row").map((row) => cut(row, "column")) };
  }
}
