// The JavaScript module in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { load } from "../../target/web/tonga-balls.js";

const MODULE = new URL("../../target/web/tonga-balls.js", import.meta.url);
const WASM = new URL("tonga-balls.wasm", MODULE);

/** Every instance on this thread. */
const instances = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    instances.push(this);
  }
};

const tb = await load();
const { start } = tb.new({ game: "tonga" });
const ENDLESS = { state: start, simulations: 1e15 };
const QUICK = { state: start, bot: "level@5", seed: 1 };
const quick = await tb.bot(QUICK);

/** What a function returns in a new process, which must then end by itself. */
function inNewProcess(work, flags = []) {
  const program = `import { load } from "${MODULE}";
    console.log(JSON.stringify(await (${work})(await load())))`;
  const options = { input: program, timeout: 120_000 };
  return JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module"], options));
}

const freshModule = () => import(`${MODULE}?${Math.random()}`);

test("a refusal has the broken rule and its cell, and the next call works", async () => {
  const moves = ["e5,e6", "e5,e4"];
  const refusal = { name: "Error", message: /move 2: .*e5 is not empty/, code: "occupied", cell: "e5" };
  assert.throws(() => tb.view({ start, moves }), refusal);
  await assert.rejects(tb.bot({ ...QUICK, moves }), refusal);
  assert.equal(tb.view({ start }).state, start);
  assert.deepEqual(await tb.bot(QUICK), quick);
});

test("a seed is exact or refused", async () => {
  const deal = (seed) => tb.new({ game: "balls", seed });
  assert.deepEqual(deal(2n ** 53n - 1n), deal(2 ** 53 - 1));
  assert.notDeepEqual(deal(2 ** 53 - 1), deal(2 ** 53 - 2));
  assert.notDeepEqual(deal(), deal());
  for (const seed of [2 ** 53, 2n ** 53n, 1e300, NaN, Infinity, -1, 0.5, "7", Math.random]) {
    assert.throws(() => deal(seed), /seed/);
    await assert.rejects(tb.bot({ ...QUICK, seed }), /seed/);
  }
});

test("what JSON would lose is refused", async () => {
  assert.throws(() => tb.view({ start, tags: new Map([["a", "b"]]) }), /tags must be plain data/);
  assert.throws(() => tb.view({ start, moves: new Set(["e5,e6"]) }), /moves must be plain data/);
  assert.throws(() => tb.view({ start, moves: [tb.bot(QUICK)] }), /item of a list .* Promise/);
  assert.throws(() => tb.view(start), /object/);
  await assert.rejects(tb.hint({ state: start, seconds: Infinity }), /seconds must be finite/);
});

test("a signal or a budget in the wrong place is refused", async () => {
  const controller = new AbortController();
  for (const options of [controller.signal, { signal: controller }, { seconds: 0.1 }]) {
    await assert.rejects(tb.bot(QUICK, options), /the second argument is \{ signal \}/);
  }
});

test("a file is text, or bytes of any kind", () => {
  const { text } = tb.export({ start, moves: ["e5,e6"], names: ["Ана", "Bo"] });
  const bytes = new TextEncoder().encode(`junk${text}`).subarray(4);
  for (const file of [text, bytes, bytes.slice().buffer, Buffer.from(text)]) {
    assert.deepEqual(tb.import(file).games[0].names, ["Ана", "Bo"]);
  }
  assert.throws(() => tb.import(new Blob([text])), /bytes or its text, not a value of type Blob/);
});

test("an abort rejects with its reason, and other searches go on", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const [aborted, other] = [tb.hint(ENDLESS, first), tb.hint(ENDLESS, second)];
  assert.deepEqual(await tb.bot(QUICK), quick);
  first.abort("enough");
  await assert.rejects(aborted, (reason) => reason === "enough");
  assert.equal(await Promise.race([other, sleep(50, "going on")]), "going on");
  second.abort();
  await assert.rejects(other, { name: "AbortError" });
  await assert.rejects(tb.bot(QUICK, second), { name: "AbortError" });
  assert.deepEqual(await tb.bot(QUICK), quick);
});

test("searches that wait can be aborted, and the rest get their turn", async () => {
  const controller = new AbortController();
  const endless = Array.from({ length: 8 }, () => tb.hint(ENDLESS, controller));
  const waiting = Array.from({ length: 50 }, () => tb.bot(QUICK));
  controller.abort();
  await Promise.all(endless.map((search) => assert.rejects(search, { name: "AbortError" })));
  assert.deepEqual(await Promise.all(waiting), Array(50).fill(quick));
});

test("neither an idle worker nor an aborted one keeps Node alive", () => {
  const work = async (tb) => {
    const request = { state: tb.new({ game: "tonga" }).start, simulations: 1e15 };
    const aborted = tb.hint(request, { signal: AbortSignal.timeout(300) });
    await tb.bot({ ...request, bot: "random" });
    return aborted.catch((error) => error.name);
  };
  assert.equal(inNewProcess(work), "TimeoutError");
});

test("after a lack of memory the next call works", () => {
  const work = async (tb) => {
    const { start } = tb.new({ game: "tonga" });
    // Enough moves for a review to repeat each name many times.
    const moves = [..."abcdefgh"].flatMap((file) => [`${file}1,${file}2`, `${file}4,${file}5`]);
    const outcomes = [];
    for (const route of ["view", "review"]) {
      for (const length of [490_000, 490_000, 490_000, 100_000]) {
        const request = { start, moves, names: ["&".repeat(length), "&".repeat(length)] };
        if (route === "review") request.simulations = 1;
        const answer = async () => tb[route](request);
        outcomes.push(await answer().then(() => "answered", String));
      }
    }
    return outcomes;
  };
  const once = [...Array(3).fill("Error: there is not enough memory"), "answered"];
  assert.deepEqual(inNewProcess(work, ["--wasm-max-mem-pages=240"]), [...once, ...once]);
});

test("a thousand moves do not grow the memory", () => {
  // Searches run here too, since a worker's memory cannot be seen.
  const program = readFileSync(MODULE, "utf8").replace(/\binWorker\("/g, 'atOnce("');
  return import(`data:text/javascript,${encodeURIComponent(program)}`).then(async (module) => {
    const here = await module.load({ wasm: WASM });
    let seed = 0;
    const play = (count) => {
      while (count > 0) {
        const { start } = here.new({ game: seed % 2 ? "tonga" : "balls", seed: seed++ });
        for (const moves = []; !here.view({ start, moves }).outcome; count--) {
          moves.push(here.bot({ state: start, moves, bot: "level@9", seed }).move);
          assert.throws(() => here.view({ start, moves: [...moves, "z9"] }));
        }
      }
      return instances.at(-1).exports.memory.buffer.byteLength;
    };
    const warm = play(200);
    assert.equal(play(1000), warm);
  });
});

test("a signal that serves many moves keeps no listener", async () => {
  const { signal } = new AbortController();
  for (let move = 0; move < 20; move++) await tb.bot(QUICK, { signal });
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

test("the WebAssembly is found by its URL, its path or its bytes", async () => {
  for (const wasm of [WASM, String(WASM), fileURLToPath(WASM), readFileSync(WASM)]) {
    assert.deepEqual(await (await (await freshModule()).load({ wasm })).bot(QUICK), quick);
  }
});

test("a failure to load names the place and the remedy, and loading can be tried again", async () => {
  const { load } = await freshModule();
  await assert.rejects(load({ wasm: "lost.wasm" }), /from lost\.wasm: ENOENT.*load\(\{ wasm \}\)/);
  await assert.rejects(load({ wasm: MODULE }), /expected magic word/);
  assert.equal(await load(), await load());
});
