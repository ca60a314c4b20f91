// Loads Node's built-in modules in a way that bundlers ignore.

/** @type {((name: string) => any) | undefined} It is undefined in a browser. */
export const node = /** @type {any} */ (globalThis).process?.getBuiltinModule;
