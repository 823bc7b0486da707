const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export const whole = (number) => WHOLE.format(number);

/** @param {number} number */
export const compact = (number) => COMPACT.format(number);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count */
export function bytes(count) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, count)) / 10));
  return `${ROUGH.format(count / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** @param {number} millis */
export function duration(millis) {
  if (millis < 1000) return `${ROUGH.format(millis)} ms`;
  if (millis < 120_000) return `${ROUGH.format(millis / 1000)} s`;
  if (millis < 7_200_000) return `${whole(millis / 60_000)} min`;
  return `${whole(millis / 3_600_000)} h`;
}
