import { isNumber, isTime } from "../server/sql.js";
/** @import { Column } from "../server/sql.js" */

/**
 * @typedef {object} Shape what a chart makes of some columns, each given by its index, or -1 for none
 * @property {number} x
 * @property {boolean} isTimed whether x is a time
 * @property {number} symbol
 * @property {number[]} values
 * @property {number[] | null} candle open, high, low and close
 * @property {number} price
 * @property {number} volume
 */

const CANDLE = ["open", "high", "low", "close"];
const SYMBOL_NAMES = ["symbol", "sym", "ticker", "pair", "isin", "cusip", "instrument"];

/**
 * The text column that is named as the symbol.
 * @template {Column} T
 * @param {T[]} columns
 */
export function namedSymbol(columns) {
  const texts = columns.filter(({ type }) => type === "SYMBOL" || type === "STRING");
  return SYMBOL_NAMES.flatMap((wanted) => texts.filter(({ name }) => name.toLowerCase() === wanted)).at(0);
}

/** @param {Column[]} columns @returns {Shape | null} null if there is no number to draw */
export function shapeOf(columns) {
  const numbers = columns.flatMap((column, i) => (isNumber(column) ? [i] : []));
  if (numbers.length === 0) return null;
  const time = columns.findIndex(isTime);
  const firsts = ["SYMBOL", "STRING"].map((type) => columns.find((one) => one.type === type));
  const text = [namedSymbol(columns), ...firsts].flatMap((one) => (one ? [columns.indexOf(one)] : [])).at(0);
  const x = time >= 0 ? time : (text ?? (numbers.length > 1 ? numbers[0] : -1));
  /** The column with one of these names, else with one as a word of its name. @param {string[]} names */
  const named = (...names) =>
    numbers.find((i) => names.includes(columns[i].name.toLowerCase())) ??
    numbers.find((i) => columns[i].name.split(/[^a-z]+/i).some((word) => word.toLowerCase() === names[0])) ??
    -1;
  const candle = CANDLE.map((name) => named(name, name[0], ...(name === "close" ? ["last", "price"] : [])));
  return {
    x,
    isTimed: time >= 0,
    symbol: time >= 0 ? (text ?? -1) : -1,
    values: numbers.filter((i) => i !== x),
    candle: candle.includes(-1) || new Set(candle).size < candle.length ? null : candle,
    price: named("price", "close", "px", "last", "ltp", "rate", "mid", "bid"),
    volume: named("volume", "vol", "v", "qty", "quantity", "size"),
  };
}
