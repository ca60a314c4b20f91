// The side of bench_web.py that runs in Node. It prints one number.

import { load } from "../target/web/tonga-balls.js";

const { process } = /** @type {any} */ (globalThis);
const fs = process.getBuiltinModule("node:fs");
const tb = await load();

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Moves a second for the requests on standard input: the best of three rounds. */
async function moves() {
  const requests = JSON.parse(fs.readFileSync(0, "utf8"));
  let best = 0;
  for (let round = 0; round < 3; round++) {
    const began = performance.now();
    for (const request of requests) await tb.bot(request);
    best = Math.max(best, (1000 * requests.length) / (performance.now() - began));
  }
  return best;
}

/** The most milliseconds from an abort until the search's thread has ended. Linux only. */
async function abort() {
  const threads = () => fs.readdirSync("/proc/self/task").length;
  const { start } = tb.new({ game: "tonga" });
  let worst = 0;
  for (let round = 0; round < Number(process.argv[3]); round++) {
    const controller = new AbortController();
    const search = tb.hint({ state: start, seconds: 60 }, controller).catch(() => {});
    await sleep(300);
    const [searching, began] = [threads(), performance.now()];
    controller.abort();
    await search;
    while (threads() >= searching) await sleep(0);
    worst = Math.max(worst, performance.now() - began);
  }
  return worst;
}

console.log(await (process.argv[2] === "moves" ? moves() : abort()));
