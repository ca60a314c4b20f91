// Loading the WebAssembly, and a method for each route.

import { answerOf, callOf, signalOf } from "./convert.js";
import { Instance } from "./instance.js";
import { node } from "./node.js";
import { Pool } from "./pool.js";

/** @import { LoadOptions, TongaBalls } from "./types.js" */

/** @type {Promise<TongaBalls> | undefined} */
let loading;

/** @type {typeof import("./types.js").load} */
export function load({ wasm } = {}) {
  return (loading ??= compile(wasm).then(routesOf, (error) => {
    loading = undefined;
    throw error;
  }));
}

/** @param {LoadOptions["wasm"]} wasm */
async function compile(wasm) {
  try {
    // Written out like this, webpack and others find the file and copy it.
    wasm ??= new URL("./tonga-balls.wasm", import.meta.url);
    const bytes = isPlace(wasm) ? await read(wasm) : wasm;
    // Not `compileStreaming`, which refuses a host that sends the wrong MIME type.
    return await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
  } catch (cause) {
    const place = isPlace(wasm) ? ` from ${wasm}` : "";
    const why = /** @type {Error} */ (cause).message;
    const advice = wasm
      ? "Put tonga-balls.wasm beside the script, or give its place to load({ wasm })"
      : "A bundle that is no ES module must give tonga-balls.wasm to load({ wasm })";
    throw new Error(`cannot load the WebAssembly${place}: ${why}. ${advice}`, { cause });
  }
}

/** @type {(wasm: unknown) => wasm is string | URL} */
const isPlace = (wasm) => typeof wasm === "string" || wasm instanceof URL;

/**
 * @param {string | URL} place
 * @returns {Promise<BufferSource>}
 */
async function read(place) {
  if (node && !/^(https?|data):/.test(String(place))) {
    const isUrl = String(place).startsWith("file:");
    return node("node:fs/promises").readFile(isUrl ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`the status is ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {WebAssembly.Module} module
 * @returns {TongaBalls}
 */
function routesOf(module) {
  const [instance, pool] = [new Instance(module, false), new Pool(module)];
  /** @type {(route: string) => (request?: unknown) => any} */
  const atOnce = (route) => (request) => answerOf(instance.handle(callOf(route, request)));
  /** @type {(route: string) => (request: unknown, options?: unknown) => Promise<any>} */
  const inWorker = (route) => async (request, options) =>
    answerOf(await pool.handle(callOf(route, request), signalOf(options)));
  return {
    setup: atOnce("setup"),
    new: atOnce("new"),
    view: atOnce("view"),
    export: atOnce("export"),
    import: atOnce("import"),
    bot: inWorker("bot"),
    hint: inWorker("hint"),
    review: inWorker("review"),
    puzzle: inWorker("puzzle"),
  };
}
