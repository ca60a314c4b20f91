// From a request to a call, and from JSON to an answer or an error.

/** @import { Call } from "./instance.js" */

/**
 * @param {string} route
 * @param {unknown} request
 * @returns {Call}
 */
export function callOf(route, request) {
  const now = new Date();
  return {
    route,
    request: route === "import" ? fileBytes(request) : jsonBytes(request),
    entropy: crypto.getRandomValues(new BigUint64Array(1))[0],
    today: now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate(),
  };
}

/**
 * @param {string} json
 * @returns {any}
 */
export function answerOf(json) {
  const { error, ...fields } = JSON.parse(json);
  if (error !== undefined) throw Object.assign(new Error(error), fields);
  return fields;
}

/**
 * @param {any} options
 * @returns {AbortSignal | undefined}
 */
export function signalOf(options) {
  const signal = options?.signal ?? undefined;
  const isSignal = (/** @type {any} */ value) => typeof value?.throwIfAborted === "function";
  const hasOthers = Object.keys(options ?? {}).some((key) => key !== "signal");
  if (hasOthers || isSignal(options) || (signal && !isSignal(signal))) {
    throw new TypeError("the second argument is { signal }, with an AbortSignal and nothing else");
  }
  return signal;
}

/** Such as "Map". Unlike `instanceof`, this works across frames. */
const kindOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {unknown} file */
function fileBytes(file) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (kindOf(file) === "ArrayBuffer") return new Uint8Array(/** @type {ArrayBuffer} */ (file));
  throw new TypeError(`import takes a file's bytes or its text, not a value of type ${kindOf(file)}`);
}

/** @param {any} request */
function jsonBytes(request) {
  if (Number(request?.seed) > Number.MAX_SAFE_INTEGER) {
    throw new RangeError(`seed must be from 0 to 2^53 - 1 in JavaScript, not ${request.seed}`);
  }
  return new TextEncoder().encode(JSON.stringify(request ?? {}, plainData));
}

const PLAIN_KINDS = ["Object", "Array", "String", "Boolean", "Null", "Undefined"];

/**
 * Refuses what JSON would silently drop, or turn into `null` or `{}`.
 * @type {(key: string, value: unknown) => unknown}
 */
function plainData(key, value) {
  const kind = kindOf(value);
  if (PLAIN_KINDS.includes(kind)) return value;
  const name = /^\d+$/.test(key) ? "an item of a list" : key || "a request";
  if (kind !== "Number" && kind !== "BigInt") {
    throw new TypeError(`${name} must be plain data, not a value of type ${kind}`);
  }
  if (!Number.isFinite(Number(value))) throw new RangeError(`${name} must be finite, not ${value}`);
  return Number(value);
}
