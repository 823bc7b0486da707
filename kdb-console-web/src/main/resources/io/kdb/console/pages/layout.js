/** @typedef {{source: string, view: string}} Edge */
/** @typedef {{column: number, row: number}} Spot */

/**
 * Places a graph from left to right: each view in the column after its last source, and as level with its sources as the
 * column has room for. An edge that passes a column keeps a row of it free.
 * @param {Edge[]} edges
 * @returns {{spots: Map<string, Spot>, routes: Spot[][]}} for each edge, the spots from its source to its view
 */
export function layOut(edges) {
  const inputs = Map.groupBy(edges, (edge) => edge.view);
  const sources = new Set(edges.map((edge) => edge.source));
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {Map<Edge, Spot[]>} */
  const routes = new Map();
  /** The first free row of each column. @type {number[]} */
  const free = [];

  /** @param {number} column @param {number} wish */
  function claim(column, wish) {
    const row = Math.max(wish, free[column] ?? 0);
    free[column] = row + 1;
    return { column, row };
  }
  /** @param {string} name @param {number} floor where a table goes at the least @returns {Spot} */
  function spotOf(name, floor) {
    const known = spots.get(name);
    if (known) return known;
    // Views first, so that the edges from tables pass below them.
    const own = (inputs.get(name) ?? []).toSorted((a, b) => +inputs.has(b.source) - +inputs.has(a.source));
    const paths = own.map((edge) => [spotOf(edge.source, floor)]);
    const column = Math.max(0, ...paths.map(([start]) => start.column + 1));
    for (const path of paths) {
      for (let at = path[0].column + 1; at < column; at++) path.push(claim(at, path[path.length - 1].row));
    }
    const spot = claim(column, own.length > 0 ? Math.min(...paths.map((path) => path[path.length - 1].row)) : floor);
    own.forEach((edge, i) => routes.set(edge, [...paths[i], spot]));
    spots.set(name, spot);
    return spot;
  }
  /** @param {string} name @returns {string} */
  const lineage = (name) => {
    const source = inputs.get(name)?.[0].source;
    return source === undefined ? name : `${lineage(source)}\n${name}`;
  };
  const ends = [...inputs.keys()].filter((name) => !sources.has(name));
  ends.sort((a, b) => lineage(a).localeCompare(lineage(b))).forEach((name) => spotOf(name, Math.max(0, ...free)));
  return { spots, routes: edges.map((edge) => routes.get(edge) ?? []) };
}
