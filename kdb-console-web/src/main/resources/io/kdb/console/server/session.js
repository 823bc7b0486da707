// The editor's session on the server, in which SET and BEGIN hold from one run to the next.
import { Signal } from "../ui/signal.js";
import { request, ServerError } from "./http.js";
import { post, readReply } from "./sql.js";

const GONE = 410;

export const inTransaction = new Signal(false);

/** @type {{id: string, keepAlive: number} | null} */
let session = null;
let mayHaveSettings = false;

addEventListener("pagehide", () => {
  if (session) request(`api/sessions/${session.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
});

/** @param {string} sql @param {AbortSignal} signal aborting it cancels the statement */
export async function execute(sql, signal) {
  const reply = await inSession((headers) => post(sql, { headers, signal })).finally(
    () => (mayHaveSettings ||= /\b(set|set_config|prepare|declare)\b/i.test(sql)),
  );
  inTransaction.value = reply.headers.get("KDB-Transaction") === "open";
  return readReply(reply);
}

/** All rows of a query, as a file. @param {string} sql @param {string} format */
export async function exportRows(sql, format) {
  const reply = await inSession((headers) => request(`exp?fmt=${format}`, { method: "POST", body: sql, headers }));
  return reply.blob();
}

/**
 * A session that has ended is replaced in silence only if nothing ended with it.
 * @param {(headers: Record<string, string>) => Promise<Response>} send
 * @returns {Promise<Response>}
 */
async function inSession(send) {
  const isNew = !session;
  session ??= await open();
  try {
    return await send({ "KDB-Session": session.id });
  } catch (failure) {
    if (!(failure instanceof ServerError)) throw failure;
    if (failure.status !== GONE) {
      if (failure.transaction) inTransaction.value = failure.transaction === "open";
      throw failure;
    }
    const heldState = mayHaveSettings || inTransaction.value;
    clearInterval(session.keepAlive);
    session = null;
    mayHaveSettings = inTransaction.value = false;
    if (heldState || isNew) throw failure;
    return inSession(send);
  }
}

async function open() {
  const reply = await (await request("api/sessions", { method: "POST" })).json();
  const touch = () => request(`api/sessions/${reply.session}`).catch(() => {});
  return { id: reply.session, keepAlive: setInterval(touch, reply.idle_timeout_ms / 3) };
}
