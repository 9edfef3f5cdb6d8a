// Keeping studies: the open one in the address, and it and the earlier ones in this browser.

import { hashOf } from "../address.js";
import { byId, confirmed, make, makeButton, reveal, toast } from "../dom.js";
import { forget, idsOf, newId, recallJson, remember } from "../storage.js";
import { dated, players } from "../words.js";
import { readLink } from "./open.js";

/** Of the studies that were only looked at, this many are kept. One that was changed stays until it is removed. */
const LOOKED_AT = 10;
/** Browsers refuse a flood of new addresses, so the last is set again after this long. */
const CALM_MS = 1000;

/** The last used first. @type {() => Shelved[]} */
export function shelved() {
  const studies = idsOf("study").flatMap((id) => /** @type {Shelved | null} */ (recallJson(`study.${id}`)) ?? []);
  return studies.sort((a, b) => b.time - a.time);
}

/** @type {(study: StudyModel) => string} */
export const linkTo = ({ view, path }) => hashOf("analyse", view.text, path.join(""));

/** @type {(study: StudyModel) => string} */
function titleOf({ view: { heading, openings }, mainLine }) {
  if (heading.names.black || heading.names.white) return players(heading);
  const moves = mainLine.slice(0, 6).join(" ") + (mainLine.length > 6 ? "…" : "");
  return [openings.at(-1), moves].filter(Boolean).join(": ") || "A position";
}

/** @type {Part} */
export function keepStudies(study) {
  let [id, edited, warned, timer] = ["", false, false, 0];
  /** The text that this page last stored under `id`. Anything else there is another tab's work. */
  let stored = "";

  /** @type {() => void} */
  function setAddress() {
    try {
      if (!study.leaving.aborted && location.hash !== linkTo(study)) history.replaceState(null, "", linkTo(study));
    } catch {
      // It is tried again shortly.
    }
  }

  /** @type {(entry: Shelved) => HTMLElement} */
  function row({ id: other, title, text, path, time, edited: precious }) {
    const open = async () => study.open(await readLink([text, path], study.leaving));
    const remove = async () => {
      if (precious && !(await confirmed("Remove this study from this browser?", "Yes, remove", "Keep it"))) return;
      forget(`study.${other}`);
      list();
    };
    const opener = makeButton({}, open, make("b", {}, title), make("span", { class: "quiet" }, dated(time)));
    return make("li", {}, opener, makeButton({ class: "bare", "aria-label": `Remove ${title}` }, remove, "×"));
  }

  /** @type {() => void} */
  function list() {
    const others = shelved().filter((entry) => entry.id !== id && entry.text !== "");
    byId("shelf-list").replaceChildren(...others.map(row));
    reveal({ shelf: others.length > 0 });
  }

  study.on("open", () => {
    const entries = shelved();
    const same = entries.find((entry) => entry.text === study.view.text);
    [id, edited, stored] = [same?.id ?? newId(), same?.edited ?? false, study.view.text];
    const spare = entries.filter((entry) => !entry.edited && entry !== same).slice(LOOKED_AT);
    for (const entry of spare) forget(`study.${entry.id}`);
    list();
  });
  study.on("edit", () => {
    edited = true;
  });
  study.on("draw", () => {
    // The empty board beside a bad link must replace neither that link nor the last study.
    if (study.view.text === "" && !edited && !byId("problem").hidden) return;
    /** @type {Shelved | null} */
    const there = recallJson(`study.${id}`);
    if (there && there.text !== stored) id = newId();
    stored = study.view.text;
    const entry = { id, title: titleOf(study), text: stored, path: study.path.join(""), time: Date.now(), edited };
    if (!remember(`study.${id}`, JSON.stringify(entry)) && edited && !warned) {
      toast("This browser will not store the study. Keep its link, or save it as a file.");
      warned = true;
    }
    setAddress();
    clearTimeout(timer);
    timer = setTimeout(setAddress, CALM_MS);
  });
  study.leaving.addEventListener("abort", () => clearTimeout(timer));
}
