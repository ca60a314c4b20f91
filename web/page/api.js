// The page's routes with no server. In the static build, this takes the place of the page's api.js.

import { load } from "./tonga-balls.js";

/** The routes cannot answer now, but the same request may work later. */
export class Unavailable extends Error {}

/** More of a file than a request may hold, so that a huge one is refused without being read. */
const BYTES_READ = 2_000_000;

/**
 * Call a route with an object or a file. Throws the library's own words if it refuses.
 * @param {keyof import("./tonga-balls.js").TongaBalls} route
 * @param {any} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(route, body, signal) {
  const tb = await load().catch((cause) => {
    throw new Unavailable(`The game did not load: ${cause.cause.message}`, { cause });
  });
  const request = body instanceof Blob ? await body.slice(0, BYTES_READ).arrayBuffer() : body;
  const answer = await tb[route](request, { signal });
  signal?.throwIfAborted();
  return answer;
}
