// What ECharts is told to draw. It gets no template and writes no HTML: the chart's own readout shows the values.
import { compact } from "../ui/format.js";
import { colour } from "../ui/theme.js";
/** @import { Value } from "../server/sql.js" */
/** @import { Shape } from "./shape.js" */

/** @typedef {"Candles" | "Lines" | "Bars"} Kind */
/** @typedef {{kind: Kind, shape: Shape, rows: Value[][], shown: number[]}} Drawing */

const SERIES_COLOURS = 6;
const TIME_LABELS = 7;
const MARGIN = { left: 20, right: 76 };

/** The name of a value column's colour. @param {Shape} shape @param {number} column */
export const seriesColour = (shape, column) => `series-${shape.values.indexOf(column) % SERIES_COLOURS}`;

/** Lines are spaced by time. Candles and bars stand side by side, which closes the gaps of nights. @param {Drawing} drawing */
export const hasTimeAxis = ({ kind, shape }) => kind === "Lines" && shape.isTimed;

/** @param {Value} value */
function number(value) {
  return value === null || !Number.isFinite(Number(value)) ? NaN : Number(value);
}

/** @param {Drawing} drawing */
export function chartOptions(drawing) {
  const hasVolume = drawing.kind === "Candles" && drawing.shape.volume >= 0;
  const grid = hasVolume
    ? [
        { ...MARGIN, top: 14, bottom: "27%" },
        { ...MARGIN, top: "76%", bottom: 30 },
      ]
    : [{ ...MARGIN, top: 14, bottom: 30 }];
  return {
    animation: false,
    useUTC: true,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    tooltip: { trigger: "axis", showContent: false, renderMode: "richText", axisPointer: { type: "cross" } },
    axisPointer: { link: [{ xAxisIndex: "all" }], label: { backgroundColor: colour("text"), color: colour("panel") } },
    dataZoom: [{ type: "inside", xAxisIndex: grid.map((_, i) => i), minValueSpan: 4 }],
    grid,
    xAxis: grid.map((_, i) => xAxis(drawing, i, i === grid.length - 1)),
    yAxis: grid.map((_, i) => yAxis(drawing, i)),
    series: drawing.kind === "Candles" ? candles(drawing) : drawing.shown.map((column) => series(drawing, column)),
  };
}

/** @param {Drawing} drawing @param {number} gridIndex @param {boolean} isLowest */
function xAxis(drawing, gridIndex, isLowest) {
  const { shape, rows } = drawing;
  const axisLabel = { show: isLowest, color: colour("faint"), hideOverlap: true, margin: 10 };
  const common = {
    gridIndex,
    axisTick: { show: false },
    axisLine: { onZero: false, lineStyle: { color: colour("line") } },
    axisPointer: { label: { show: false } },
  };
  if (hasTimeAxis(drawing)) return { ...common, type: "time", axisLabel };
  const data = rows.map((row, i) => (shape.x < 0 ? String(i + 1) : String(row[shape.x] ?? "NULL")));
  const formatter = shape.isTimed ? timeLabel(data) : (/** @type {string} */ text) => text.slice(0, 24);
  const step = Math.ceil(rows.length / TIME_LABELS);
  const interval = shape.isTimed ? (/** @type {number} */ i) => i % step === step >> 1 : "auto";
  return { ...common, type: "category", data, axisLabel: { ...axisLabel, formatter, interval } };
}

/** Keeps the part of a time in which these differ. @param {string[]} times @returns {(time: string) => string} */
function timeLabel(times) {
  const [first = "", last = ""] = [times[0], times.at(-1)];
  const clocks = new Set(times.map((time) => time.slice(10)));
  if (clocks.size === 1 && times.length > 1) return (time) => time.slice(0, 10);
  const start = first.slice(0, 10) === last.slice(0, 10) ? 11 : first.slice(0, 4) === last.slice(0, 4) ? 5 : 0;
  const end = [...clocks].every((clock) => clock.endsWith(":00.000Z")) ? 16 : 19;
  return (time) => time.slice(start, end).replace("T", " ");
}

/** The second is that of the volume. @param {Drawing} drawing @param {number} gridIndex */
function yAxis({ kind }, gridIndex) {
  const isVolume = gridIndex > 0;
  /** @param {number} value */
  const formatter = (value) => (isVolume || Math.abs(value) >= 1e7 ? compact(value) : String(+value.toPrecision(10)));
  return {
    gridIndex,
    position: "right",
    scale: !isVolume && kind !== "Bars",
    splitNumber: isVolume ? 2 : 5,
    axisLabel: { color: colour("faint"), formatter, hideOverlap: true, showMaxLabel: !isVolume },
    splitLine: { show: !isVolume, lineStyle: { color: colour("hairline") } },
  };
}

/** @param {Drawing} drawing */
function candles({ shape, rows }) {
  const [open, high, low, close] = shape.candle ?? [];
  const [up, down] = [colour("good"), colour("bad")];
  const data = rows.map((row) => [open, close, low, high].map((column) => number(row[column])));
  const [lastOpen, lastClose] = data.at(-1) ?? [NaN, NaN];
  const prices = {
    type: "candlestick",
    data,
    barMaxWidth: 18,
    itemStyle: { color: up, borderColor: up, color0: down, borderColor0: down },
    emphasis: { disabled: true },
    markLine: lastPrice(lastClose, lastClose >= lastOpen ? up : down),
  };
  if (shape.volume < 0) return [prices];
  const color = (/** @type {{dataIndex: number}} */ { dataIndex: i }) => (data[i]?.[1] < data[i]?.[0] ? down : up);
  const volumes = rows.map((row) => number(row[shape.volume]));
  const look = { barMaxWidth: 18, barCategoryGap: "45%", itemStyle: { color, opacity: 0.45 } };
  return [prices, { type: "bar", xAxisIndex: 1, yAxisIndex: 1, data: volumes, large: rows.length > 5000, ...look }];
}

/** @param {number} price @param {string} color */
function lastPrice(price, color) {
  const formatter = () => String(+price.toPrecision(7));
  return {
    silent: true,
    symbol: "none",
    precision: 10,
    data: Number.isNaN(price) ? [] : [{ yAxis: price }],
    lineStyle: { color, type: "dotted", width: 1 },
    label: { formatter, color: colour("panel"), backgroundColor: color, padding: [4, 5], borderRadius: 3, distance: 3 },
  };
}

/** @param {Drawing} drawing @param {number} column */
function series(drawing, column) {
  const { kind, shape, rows } = drawing;
  const color = colour(seriesColour(shape, column));
  const data = hasTimeAxis(drawing)
    ? rows.map((row) => [Date.parse(String(row[shape.x])), number(row[column])])
    : rows.map((row) => number(row[column]));
  const common = { data, color, emphasis: { disabled: true } };
  if (kind === "Bars") return { ...common, type: "bar", large: true, barMaxWidth: 56, itemStyle: { borderRadius: 2 } };
  return { ...common, type: "line", showSymbol: rows.length < 50, sampling: "lttb", lineStyle: { width: 1.6 } };
}
