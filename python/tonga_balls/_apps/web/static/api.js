// The server's JSON routes.

/** The server cannot answer now, but the same request may work later. */
export class Unavailable extends Error {}

/**
 * Call a route with an object or a file. Throws the server's own words if it refuses.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(route, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    response = await fetch(`api/${route}`, { method: body ? "POST" : "GET", body: sent, signal });
  } catch (error) {
    signal?.throwIfAborted();
    throw new Unavailable("The server does not answer. Is tonga-balls serve still running?", {
      cause: error,
    });
  }
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  signal?.throwIfAborted();
  if (!response.ok) throw new (response.status >= 500 ? Unavailable : Error)(answer.error);
  return answer;
}
