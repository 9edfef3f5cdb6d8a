// Going back and forth, by button and by key, and the heading of the position that is reached.

import { byId, enable, onClick, reveal, setText } from "../dom.js";
import { drawPlayers } from "../players.js";
import { particulars } from "../words.js";
import { shared } from "./model.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward" };

/** @type {Part} */
export function stepThrough(study) {
  /** @type {Record<string, () => void>} */
  const steps = {
    first: () => study.go(0),
    back: () => study.go(study.index - 1),
    forward: () => study.go(study.index + 1),
    last: () => study.go(study.view.moves.length),
  };
  const fork = () => shared(study.view.moves, study.mainLine);
  onClick({ ...steps, resume: () => study.jump(study.mainLine, Math.min(fork(), study.index)) });

  /** Whether the board was last used with a pointer. */
  let clicked = false;
  byId("stage").addEventListener("pointerdown", () => {
    clicked = true;
  });
  /** @type {(event: KeyboardEvent) => void} */
  const press = (event) => {
    const within = (/** @type {string} */ kinds) => event.target instanceof Element && event.target.matches(kinds);
    // A square that was only clicked keeps the focus, but has no use for the arrow keys.
    const taken = within("input:not([type=checkbox]), textarea, select, [role=tab]") || (within(".square") && !clicked);
    const step = steps[KEYS[event.key] ?? ""];
    clicked &&= Boolean(step);
    if (!step || taken || event.altKey || event.metaKey) return;
    event.stopPropagation();
    step();
  };
  addEventListener("keydown", press, { signal: study.leaving, capture: true });

  study.on("draw", () => {
    const { heading, moves, openings } = study.view;
    drawPlayers(study.scene, { names: heading.names });
    setText("particulars", [openings[study.index], particulars(heading)].filter(Boolean).join(" · "));
    const [behind, ahead] = [study.index > 0, study.index < moves.length];
    enable({ first: behind, back: behind, forward: ahead, last: ahead });
    reveal({ resume: fork() < moves.length });
  });
}
