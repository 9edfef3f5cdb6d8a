// The tabs beside the board. A tab `NAME-tab` shows the pane `NAME-pane`.

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

const NAMES = ["review", "book", "explorer", "games", "share"];

/** @type {(name: string) => boolean} */
export const isOpen = (name) => byId(`${name}-pane`).hidden === false;

/** @type {(name: string) => void} */
export const openTab = (name) => byId(`${name}-tab`).click();

/** @type {Part} */
export function arrangeTabs(study) {
  /** @type {(chosen: string) => void} */
  function select(chosen) {
    for (const name of NAMES) {
      byId(`${name}-tab`).ariaSelected = String(name === chosen);
      byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
      byId(`${name}-pane`).hidden = name !== chosen;
    }
    remember("tab", chosen);
    study.tell("tab");
  }

  for (const [index, name] of NAMES.entries()) {
    byId(`${name}-tab`).addEventListener("click", () => select(name));
    byId(`${name}-tab`).addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && NAMES.at((index + step) % NAMES.length);
      if (!next) return;
      select(next);
      byId(`${next}-tab`).focus();
    });
  }
  select(NAMES.find((name) => name === recall("tab")) ?? "review");
}

/**
 * Fills a pane for the position on the board, whenever it is in sight.
 * @param {StudyModel} study
 * @param {string} name
 * @param {(here: AbortSignal) => Promise<void>} fill
 * @returns {void}
 */
export function whileOpen(study, name, fill) {
  const refresh = async () => {
    if (!isOpen(name)) return;
    // What is there is of the last position, so its moves must not be played.
    byId(`${name}-pane`).ariaBusy = "true";
    await fill(await study.linger());
    byId(`${name}-pane`).ariaBusy = "false";
  };
  study.on("move", refresh);
  study.on("tab", refresh);
}
