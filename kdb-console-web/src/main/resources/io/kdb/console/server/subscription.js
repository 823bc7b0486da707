import { parseExactly, request } from "./http.js";

/**
 * The events of /api/subscribe. An EventSource cannot send a password, so this reads the stream itself.
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{type: string, data: any}>}
 */
export async function* subscribe(parameters, signal) {
  const { body } = await request(`api/subscribe?${new URLSearchParams(parameters)}`, { signal });
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) {
      const lines = block.split("\n");
      /** @param {string} start */
      const field = (start) => lines.find((line) => line.startsWith(start))?.slice(start.length);
      const [type, data] = [field("event: "), field("data: ")];
      if (type && data) yield { type, data: parseExactly(data) };
    }
  }
}
