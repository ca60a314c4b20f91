// A worker's program. Its first message is the WebAssembly, and each later one a call.

import { Instance } from "./instance.js";
import { node } from "./node.js";

/** @import { Call } from "./instance.js" */

const port = node?.("node:worker_threads").parentPort ?? globalThis;

port.onmessage = (/** @type {MessageEvent<WebAssembly.Module>} */ { data: module }) => {
  const instance = new Instance(module, true);
  port.onmessage = async (/** @type {MessageEvent<Call>} */ { data: call }) =>
    port.postMessage(await instance.handleAsync(call));
};
