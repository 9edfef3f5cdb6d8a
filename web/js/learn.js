// How to play: one lesson at a time, each with a position to try.

import { Board } from "./board.js";
import { attempt, byId, make, onClick, patiently, reveal, setText, settle, typed } from "./dom.js";
import { ask } from "./host.js";
import { LESSONS } from "./lessons.js";
import { drawPlayers } from "./players.js";

/** @type {View} */
export async function learn([argument], leaving) {
  const index = Number(argument || 1) - 1;
  const lesson = LESSONS[index];
  if (!lesson) return location.replace("#/learn");
  const board = new Board((square) => attempt(() => answer(square)));
  /** Counts the tries, so that a fresh one ends the showing of the last. */
  let tries = 0;

  /** @type {(scene: Scene, playable: boolean) => void} */
  const draw = (scene, playable) => {
    board.draw(scene, { playable, stable: lesson.stable, hinted: playable ? lesson.pointAt : null });
    drawPlayers(scene, { moves: lesson.mobility === true });
  };

  /** @type {(headline: string, detail: string, solved: boolean) => void} */
  const say = (headline, detail, solved) => {
    setText("headline", headline);
    setText("detail", detail);
    byId("onward").classList.toggle("primary", solved);
  };

  /** The lesson's position, and the one after each move. @type {(moves: string[]) => Promise<Scene[]>} */
  const scenesOf = async (moves) => {
    const { scenes } = await patiently(() => ask("study", { text: lesson.start + moves.join("") }, leaving), leaving);
    return scenes.slice(-1 - moves.length);
  };

  /** @type {() => Promise<void>} */
  const begin = async () => {
    tries += 1;
    for (const scene of await scenesOf([])) draw(scene, true);
    say("Try it", lesson.task, false);
    reveal({ again: false });
  };

  /**
   * A wrong move is shown and then taken back, so that the advice can be followed.
   * @type {(square: string) => Promise<void>}
   */
  const answer = async (square) => {
    const thisTry = ++tries;
    const solved = square in lesson.answers;
    const scenes = await scenesOf([square, ...(lesson.answers[square] ?? [])]);
    for (const [step, scene] of [...scenes.slice(1), ...scenes.slice(0, solved ? 0 : 1)].entries()) {
      if (step > 0) await (solved ? settle().then(settle) : settle());
      if (leaving.aborted || thisTry !== tries) return;
      draw(scene, !solved && step > 0);
    }
    say(solved ? lesson.moral : "Not quite", solved ? lesson.success : (lesson.failure ?? lesson.task), solved);
    reveal({ again: solved });
  };

  setText("title", lesson.title);
  setText("text", lesson.text);
  byId("steps").append(...LESSONS.map(({ title }, step) => stepLink(title, step + 1, step === index)));
  const isLast = index + 1 === LESSONS.length;
  typed("onward", HTMLAnchorElement).href = isLast ? "#/" : `#/learn/${index + 2}`;
  setText("onward", isLast ? "Play a game" : "Next lesson");
  onClick({ again: begin });
  await begin();
}

/** @type {(title: string, number: number, current: boolean) => HTMLElement} */
function stepLink(title, number, current) {
  const link = make(
    "a",
    { class: "button", href: `#/learn/${number}`, "aria-label": `${number}. ${title}` },
    `${number}`,
  );
  link.classList.toggle("primary", current);
  if (current) link.ariaCurrent = "step";
  return make("li", {}, link);
}
