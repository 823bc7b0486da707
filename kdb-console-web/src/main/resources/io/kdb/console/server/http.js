// The one way to the server. A password is held in this module's memory, and nowhere else.

export class ServerError extends Error {
  /**
   * @param {Response | null} response null if the server did not answer
   * @param {{error: string, position?: string, line?: string, completed?: string, hint?: string}} reply
   */
  constructor(response, reply) {
    super(reply.error);
    this.status = response?.status ?? 0;
    this.transaction = response?.headers.get("KDB-Transaction");
    this.reply = reply;
  }
}

/** @type {Record<string, string>} */
let credentials = {};
/** @type {Promise<unknown> | null} */
let loggingIn = null;
/** @type {() => Promise<unknown>} */
let askToLogIn = () => Promise.reject(new Error("log in first"));

/** @param {() => Promise<unknown>} ask settles once {@link logIn} has succeeded */
export function whenRefused(ask) {
  askToLogIn = ask;
}

/** @param {string} user @param {string} password */
export async function logIn(user, password) {
  const pair = String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`));
  const claim = { Authorization: `Basic ${btoa(pair)}` };
  await checked(await send("api/stats", {}, claim));
  credentials = claim;
}

/**
 * Fetches a path. A request that lacked a password has not run, so it is sent again after the log-in.
 * @param {string} path
 * @param {RequestInit} [options]
 * @throws {ServerError}
 */
export async function request(path, options = {}) {
  for (;;) {
    await loggingIn;
    const used = credentials;
    const response = await send(path, options, used);
    if (response.status !== 401) return checked(response);
    if (used === credentials) loggingIn ??= askToLogIn().finally(() => (loggingIn = null));
  }
}

/** @param {string} path @param {RequestInit} options @param {Record<string, string>} claim */
async function send(path, options, claim) {
  try {
    return await fetch(path, { ...options, headers: { ...options.headers, ...claim, "X-Requested-With": "console" } });
  } catch (failure) {
    throw options.signal?.aborted ? failure : new ServerError(null, { error: "The server does not answer." });
  }
}

/** @param {Response} response */
async function checked(response) {
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const reply = isJson ? parseExactly(await response.text()) : { error: `The server replied ${response.status}.` };
  throw new ServerError(response, reply);
}

const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/**
 * Reads JSON with each number as its text, since a JavaScript number would round a LONG or a DECIMAL.
 * @param {string} json
 */
export function parseExactly(json) {
  return JSON.parse(json.replace(TEXT_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`)));
}
