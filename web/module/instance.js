// Calling the WebAssembly, on the caller's thread or in a worker.

/**
 * A request, and all else that its answer depends on.
 * @typedef {object} Call
 * @property {string} route
 * @property {Uint8Array} request
 * @property {bigint} entropy The seed, if the request has none.
 * @property {number} today The date as a number, such as 20261226.
 */

/**
 * The WebAssembly's export. It takes the lengths of the route and the request.
 * @typedef {(route: number, request: number, entropy: bigint, today: number) => unknown} Handle
 */

// JavaScript Promise Integration, which TypeScript does not know yet.
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** One turn of the event loop. A timer would take 4 ms. */
const nextTurn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

export class Instance {
  #module;
  #pauses;
  /** @type {Handle | undefined} */
  #handle;
  /** @type {Uint8Array[]} The route and the request of the call that is under way. */
  #input = [];
  #answer = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {boolean} mayPause Whether a search lets the event loop run, where the engine can.
   */
  constructor(module, mayPause) {
    this.#module = module;
    this.#pauses = mayPause && Boolean(Suspending);
  }

  /**
   * @param {Call} call
   * @returns {string} The answer or the refusal, as JSON.
   */
  handle(call) {
    try {
      this.#begin(call);
    } catch {
      this.#discard();
    }
    return this.#answer;
  }

  /**
   * The same for an instance that may pause.
   * @param {Call} call
   */
  async handleAsync(call) {
    try {
      await this.#begin(call);
    } catch {
      this.#discard();
    }
    return this.#answer;
  }

  /** @param {Call} call */
  #begin({ route, request, entropy, today }) {
    const name = new TextEncoder().encode(route);
    this.#input = [name, request];
    this.#answer = '{"error": "there is not enough memory"}';
    this.#handle ??= this.#start();
    return this.#handle(name.length, request.length, entropy, today);
  }

  /** A trap can leave the instance in any state, so the next call starts a new one. */
  #discard() {
    this.#handle = undefined;
  }

  /** @returns {Handle} */
  #start() {
    /** @type {(address: number, length: number) => Uint8Array} */
    const bytes = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);
    const host = {
      milliseconds: () => performance.now(),
      pause: this.#pauses ? new Suspending(nextTurn) : () => {},
      /** @param {number[]} addresses */
      receive: (...addresses) =>
        this.#input.forEach((part, index) => bytes(addresses[index], part.length).set(part)),
      /** @type {(address: number, length: number) => void} */
      reply: (address, length) => {
        this.#answer = new TextDecoder().decode(bytes(address, length));
      },
    };
    const { exports } = new WebAssembly.Instance(this.#module, { host });
    const { memory, handle } = /** @type {{ memory: WebAssembly.Memory, handle: Handle }} */ (exports);
    return this.#pauses ? promising(handle) : handle;
  }
}
