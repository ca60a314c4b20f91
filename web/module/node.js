// Node's own modules, by a way that bundlers leave alone.

/** @type {((name: string) => any) | undefined} It is undefined in a browser. */
export const node = /** @type {any} */ (globalThis).process?.getBuiltinModule;
