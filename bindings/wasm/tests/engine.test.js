// The built module in Node, against the native command. SITE names the built site, and OUTFLANK the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const { createEngine } = await import(pathToFileURL(`${process.env.SITE}/engine/outflank.js`).href);
const CLOSE =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";
const upTo = (moves) => CLOSE.slice(0, 2 * moves);
const timeless = ({ seconds, id, line, ...report }) => report;

function native(...args) {
  const output = execFileSync(process.env.OUTFLANK, [...args, "--threads", "1", "--hash", "64", "--json"]);
  return timeless(JSON.parse(output.toString().split("\n")[0]));
}

for (const isa of ["simd128", "portable"]) {
  test(`${isa} searches the very tree that the native command does`, async () => {
    const engine = await createEngine({ isa });
    assert.equal(engine.isa, isa);
    for (const moves of [2, 11, 20, 29]) {
      const report = engine.analyse(upTo(moves), { depth: 11 });
      assert.deepEqual(timeless(report), native("analyse", upTo(moves), "--depth", "11"));
    }
    for (const moves of [39, 42, 47, 55, 60]) {
      assert.deepEqual(timeless(engine.solve(upTo(moves))), native("solve", upTo(moves)));
    }
  });
}

test("the two sets of kernels agree along random games", async () => {
  const engines = [await createEngine({ hash: 1 }), await createEngine({ hash: 1, isa: "portable" })];
  let seed = 1;
  for (let games = 0; games < 10; games += 1) {
    for (let game = ""; ; ) {
      const [fast, plain] = engines.map((engine) => timeless(engine.analyse(game, { depth: 2, multipv: "all" })));
      assert.deepEqual(fast, plain);
      if (fast.best === null) break;
      seed = (seed * 48271) % 2147483647;
      game += `${fast.moves[seed % fast.moves.length].move} `;
    }
  }
});

test("progress may stop a search, and what it throws comes out", async () => {
  const engine = await createEngine();
  const report = engine.analyse("f5", { depth: 60 }, ({ depth }) => depth < 4);
  assert.ok(report.depth >= 4 && report.depth < 12 && !report.exact);
  assert.throws(() => engine.solve("f5", {}, () => assert.fail("enough")), /enough/);
  assert.equal(engine.solve(upTo(52)).score, 2);
});

test("the book and the review", async () => {
  const engine = await createEngine();
  assert.deepEqual(
    engine
      .book("f5")
      .map(({ move }) => move)
      .sort(),
    ["d6", "f4", "f6"],
  );
  const review = engine.review(CLOSE, { depth: 3 });
  assert.deepEqual([review.result, review.moves.length, review.graph.at(-1)], [{ black: 33, white: 31 }, 60, 2]);
});

test("bad input throws with the cause, and the engine goes on", async () => {
  const engine = await createEngine();
  assert.throws(() => engine.analyse("f5a1"), /a1/);
  assert.throws(() => engine.analyse("f5", { depth: 0 }), /depth/);
  assert.throws(() => engine.solve(5), /text/);
  await assert.rejects(createEngine({ hash: -1 }), /hash/);
  await assert.rejects(createEngine({ isa: "avx2" }), /simd128 and portable/);
  assert.equal(engine.analyse("f5", { depth: 1 }).depth, 1);
});
