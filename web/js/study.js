// The study board: a game with its variations, the engine's scores, the review, the book and the explorer.

import { explain, patiently } from "./dom.js";
import { ask, fetchRecord } from "./host.js";
import { showScores } from "./study/analysis.js";
import { showBook } from "./study/book.js";
import { Collection } from "./study/collection.js";
import { Study } from "./study/model.js";
import { showMoves } from "./study/moves.js";
import { acceptGames, readLink, report } from "./study/open.js";
import { Reviewer } from "./study/review.js";
import { offerExports } from "./study/share.js";
import { keepStudies, shelved } from "./study/shelf.js";
import { stepThrough } from "./study/stepper.js";
import { arrangeTabs } from "./study/tabs.js";

/** With no text in the address it goes on with the last study. @type {View} */
export function analyse(parts, leaving) {
  const [last] = shelved();
  const given = parts[0] === undefined && last ? [last.text, last.path] : parts;
  return begin(leaving, false, () => readLink(given, leaving));
}

/** @type {View} */
export const review = ([id = ""], leaving) =>
  begin(leaving, true, async () => ask("study", { text: await fetchRecord(id, leaving) }, leaving));

/**
 * @param {AbortSignal} leaving
 * @param {boolean} reviewed Whether to review the game however short it is.
 * @param {() => Promise<StudyView>} read If this fails, the cause is shown beside an empty study.
 * @returns {Promise<void>}
 */
async function begin(leaving, reviewed, read) {
  const view = await patiently(read, leaving).catch((error) => {
    leaving.throwIfAborted();
    report(`This link cannot be opened. ${explain(error)}`);
    return patiently(() => ask("study", { text: "" }, leaving), leaving);
  });
  const study = new Study(view, leaving);
  const reviewer = new Reviewer(study);
  for (const part of [arrangeTabs, stepThrough, showScores, showBook, offerExports, keepStudies]) part(study);
  showMoves(study, reviewer);
  acceptGames(study, new Collection(study));
  study.open(view);
  if (reviewed) await reviewer.start();
}
