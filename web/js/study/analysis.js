// The engine's score for every move of the position on the board.

import { explain, onClick, patiently, setText, typed } from "../dom.js";
import { analyse } from "../host.js";
import { recall, remember } from "../storage.js";
import { finalCount, named, other } from "../words.js";

/** @type {Part} */
export function showScores(study) {
  const toggle = typed("engine", HTMLInputElement);
  toggle.checked = recall("engine") !== "false";
  onClick({
    engine() {
      remember("engine", String(toggle.checked));
      study.go(study.index, study.quiz);
    },
  });

  study.on("move", async () => {
    const { position, turn, result } = study.scene;
    if (result) return say(finalCount(result), "game over");
    if (!turn || !toggle.checked || study.quiz) return say(`${named(turn ?? "black")} to move`, "");
    say("Analysing…", "");
    const here = await study.linger();
    /** @type {(analysis: Analysis) => void} */
    const show = (analysis) => {
      study.draw(analysis.moves);
      describe(analysis, turn);
    };
    try {
      show(await patiently(() => analyse(position, here, show), here));
    } catch (error) {
      here.throwIfAborted();
      say("No scores", explain(error));
    }
  });
}

/** @type {(verdict: string, depth: string, line?: string) => void} */
function say(verdict, depth, line = "") {
  setText("verdict", verdict);
  setText("depth", depth);
  setText("best-line", line);
}

/** Only a proof says "wins by". @type {(analysis: Analysis, mover: Color) => void} */
function describe({ moves, depth, done }, mover) {
  const [best] = moves;
  if (!best) return;
  const [leader, margin] = [named(best.score > 0 ? mover : other(mover)), Math.round(Math.abs(best.score))];
  const proven = margin === 0 ? "A draw" : `${leader} wins by ${margin}`;
  const estimated = margin === 0 ? "About even" : `${leader} leads by about ${margin}`;
  const basis = best.exact ? "best move proven" : `estimate, depth ${depth}${done ? "" : "…"}`;
  const line = `Best line: ${best.pv.join(" ")}`;
  say(best.exact ? proven : estimated, moves.every((move) => move.exact) ? "exact" : basis, line);
}
