// What the browser remembers between visits. Storage may be full or forbidden, and the console works without it.

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`kdb.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`kdb.${key}`, JSON.stringify(value));
  } catch {
    // The value lasts for this visit only.
  }
}
