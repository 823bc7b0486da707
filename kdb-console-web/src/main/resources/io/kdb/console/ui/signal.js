/**
 * A value that others follow.
 * @template T
 */
export class Signal {
  /** @type {Set<(value: T) => unknown>} */
  #followers = new Set();
  #value;

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    this.#followers.forEach((follower) => follower(value));
  }

  /**
   * Calls now, and after each change.
   * @param {(value: T) => unknown} follower
   * @param {AbortSignal} [until]
   */
  follow(follower, until) {
    this.#followers.add(follower);
    until?.addEventListener("abort", () => this.#followers.delete(follower));
    follower(this.#value);
  }
}

/** Work of which only the newest counts: each start aborts the one before. */
export class Latest {
  #controller = new AbortController();

  start() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  stop() {
    this.#controller.abort();
  }
}

/** @param {number} millis */
export const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
