// The engine for browsers and Node. outflank.d.ts describes it.

import init, { Engine } from "./core.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {() => Promise<unknown>} */
async function load() {
  const url = new URL("core_bg.wasm", import.meta.url);
  // Node's `fetch` reads no files. The name is a variable so that a bundler leaves it alone.
  const files = "node:fs/promises";
  return init({ module_or_path: url.protocol === "file:" ? await (await import(files)).readFile(url) : url });
}

/** @type {(text: unknown) => string} */
function checked(text) {
  if (typeof text !== "string") throw new TypeError("a position or a game is given as text");
  return text;
}

/** @type {typeof import("./outflank.d.ts").createEngine} */
export async function createEngine({ hash = 64, isa } = {}) {
  if (!(Number.isInteger(hash) && hash >= 1 && hash <= 2048)) throw new RangeError("hash is from 1 to 2048 MB");
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  const core = new Engine(hash, isa);

  /** @type {(solves: boolean) => import("./outflank.d.ts").Engine["solve"]} */
  const searcher =
    (solves) =>
    (text, limits = {}, progress = undefined) => {
      /** An exception cannot pass through the search, so it stops it and is thrown afterwards. @type {unknown[]} */
      const thrown = [];
      /** @type {(report: string) => unknown} */
      const tell = (report) => {
        try {
          return progress?.(JSON.parse(report));
        } catch (error) {
          thrown.push(error);
          return false;
        }
      };
      const report = core.search(checked(text), solves, JSON.stringify(limits), progress && tell);
      if (thrown.length > 0) throw thrown[0];
      return JSON.parse(report);
    };

  return {
    isa: core.isa(),
    analyse: searcher(false),
    solve: searcher(true),
    review: (text, limits = {}) => JSON.parse(core.review(checked(text), JSON.stringify(limits))),
    book: (text) => JSON.parse(core.book(checked(text))),
    free: () => core.free(),
  };
}
