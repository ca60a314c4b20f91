// The workers in which searches run. A search is stopped by ending its worker.

import { node } from "./node.js";

/** @import { Call } from "./instance.js" */

/** Further searches wait for their turn. */
const MAX_WORKERS = 4;

/** The build puts the program here as text, so that no bundler or host has a second script to find. */
const WORKER_PROGRAM = "worker.js";

/**
 * A browser's worker or Node's. Only Node's have `ref` and `unref`.
 * @typedef {object} Thread
 * @property {(message: Call | WebAssembly.Module) => void} postMessage
 * @property {() => void} terminate
 * @property {() => void} [ref]
 * @property {() => void} [unref]
 */

/**
 * @typedef {object} Job
 * @property {Call} call
 * @property {(json: string) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

export class Pool {
  #module;
  /** @type {Set<Job>} */
  #waiting = new Set();
  /** @type {Map<Thread, Job | undefined>} An idle worker has no job. */
  #workers = new Map();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Call} call
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>} The answer or the refusal, as JSON.
   */
  async handle(call, signal) {
    signal?.throwIfAborted();
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { call, resolve, reject };
        abort = () => this.#fail(job, signal?.reason);
        signal?.addEventListener("abort", abort);
        this.#waiting.add(job);
        this.#assign();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  #assign() {
    for (const job of this.#waiting) {
      const idle = this.#workerOf(undefined);
      if (!idle && this.#workers.size >= MAX_WORKERS) return;
      this.#waiting.delete(job);
      try {
        const worker = idle ?? this.#start();
        this.#workers.set(worker, job);
        worker.ref?.();
        worker.postMessage(job.call);
      } catch (cause) {
        job.reject(workerFailed(cause));
      }
    }
  }

  /** @param {Job | undefined} job */
  #workerOf(job) {
    return [...this.#workers].find(([, its]) => its === job)?.[0];
  }

  /** @type {(job: Job, reason: unknown) => void} */
  #fail(job, reason) {
    job.reject(reason);
    this.#waiting.delete(job);
    this.#end(this.#workerOf(job));
  }

  /** @param {Thread | undefined} worker */
  #end(worker) {
    if (!worker) return;
    worker.terminate();
    this.#workers.delete(worker);
    // Deferred, because the same signal may also abort the waiting jobs.
    setTimeout(() => this.#assign());
  }

  #start() {
    const worker = startWorker(
      (json) => {
        const job = this.#workers.get(worker);
        if (!job) return;
        job.resolve(json);
        this.#workers.set(worker, undefined);
        worker.unref?.();
        this.#assign();
      },
      (cause) => {
        this.#workers.get(worker)?.reject(workerFailed(cause));
        this.#end(worker);
      },
    );
    worker.postMessage(this.#module);
    return worker;
  }
}

/** @param {any} cause An error, or a browser's event, which may have no message. */
function workerFailed(cause) {
  const why = cause.message ?? "a content security policy must allow worker-src blob:";
  return new Error(`the search's worker failed: ${why}`, { cause });
}

/** @type {string | undefined} */
let programUrl;

/**
 * @param {(json: string) => void} answered
 * @param {(cause: unknown) => void} failed
 * @returns {Thread}
 */
function startWorker(answered, failed) {
  if (node) {
    // Without `execArgv`, it would run the loaders and preloaded modules of its parent again.
    const { Worker } = node("node:worker_threads");
    const worker = new Worker(WORKER_PROGRAM, { eval: true, execArgv: [] });
    return worker.on("message", answered).on("error", failed);
  }
  programUrl ??= URL.createObjectURL(new Blob([WORKER_PROGRAM], { type: "text/javascript" }));
  const worker = new Worker(programUrl);
  worker.onmessage = ({ data }) => answered(data);
  worker.onerror = failed;
  return worker;
}
