// Many games, from dropped files or the server: their list with its filters, and the explorer.

import { attempt, byId, explain, make, makeButton, onClick, patiently, reveal, setText, typed } from "../dom.js";
import { ask } from "../host.js";
import { counted, particulars, players } from "../words.js";
import { moveRow } from "./book.js";
import { openTab, whileOpen } from "./tabs.js";

/** It lasts until the page is closed. @type {{ files: Upload[], archive: Archive } | null} */
let dropped = null;

export class Collection {
  #study;
  #form = typed("filters", HTMLFormElement);
  #listing = new AbortController();
  /** Whether the list is that of the filters as they stand. */
  #listed = false;

  /** @param {StudyModel} study */
  constructor(study) {
    this.#study = study;
    whileOpen(study, "explorer", (here) => this.#explore(here));
    whileOpen(study, "games", async () => (this.#listed ? undefined : this.#list()));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", () => attempt(() => this.#list()));
    onClick({ more: () => this.#list(byId("game-list").children.length), close: () => this.adopt(null) });
  }

  /**
   * Lists these files in place of the server's games.
   * @param {typeof dropped} files
   * @returns {void}
   */
  adopt(files) {
    dropped = files;
    this.#form.reset();
    this.#listed = false;
    openTab("games");
  }

  /**
   * Asks about the collection, and sends its files again if the host has forgotten them.
   * @template {"explore" | "game"} K
   * @param {K} type
   * @param {Questions[K][0]} fields
   * @param {AbortSignal} signal
   * @returns {Promise<Questions[K][1]>}
   */
  async #ask(type, fields, signal) {
    const question = () => patiently(() => ask(type, { ...fields, archive: dropped?.archive.id }, signal), signal);
    try {
      return await question();
    } catch (error) {
      if (!(dropped && error instanceof Error && error.cause === 404)) throw error;
      dropped.archive = (await ask("open", { files: dropped.files }, signal)).archive ?? dropped.archive;
      return question();
    }
  }

  /** The boxes that are filled in. @returns {Filters} */
  get #filters() {
    const given = [...new FormData(this.#form)].filter(([, value]) => value !== "");
    return Object.fromEntries(given.map(([name, value]) => [name, name === "unique" ? true : value]));
  }

  /**
   * @param {number} skipped The games that are listed already.
   * @returns {Promise<void>}
   */
  async #list(skipped = 0) {
    this.#listing.abort();
    this.#listing = new AbortController();
    const signal = AbortSignal.any([this.#study.leaving, this.#listing.signal]);
    const list = byId("game-list");
    try {
      const { size, found, games } = await this.#ask("explore", { filters: this.#filters, skipped }, signal);
      list.replaceChildren(...[...list.children].slice(0, skipped), ...games.map((game) => this.#row(game)));
      const source = dropped ? dropped.files.map(({ name }) => name || "the pasted text").join(", ") : "this server";
      setText(
        "found",
        `${found === size ? "" : `${found.toLocaleString()} of `}${counted(size, "game")} from ${source}.`,
      );
      const { bad = 0, problems = [] } = dropped?.archive ?? {};
      setText("unread", bad ? [`${counted(bad, "record")} could not be read.`, ...problems].join("\n") : "");
      reveal({ collection: size > 0, "no-games": size === 0, more: list.children.length < found, close: !!dropped });
      this.#listed = true;
    } catch (error) {
      signal.throwIfAborted();
      setText("found", explain(error));
    }
  }

  /**
   * @param {AbortSignal} here
   * @returns {Promise<void>}
   */
  async #explore(here) {
    const [study, filters] = [this.#study, this.#filters];
    const through = study.scene.position;
    const answer = await this.#ask("explore", { filters: { ...filters, through }, skipped: 0 }, here);
    const { size, found, games, explorer } = answer;
    const rows = (study.quiz ? [] : (explorer?.moves ?? [])).map((branch) =>
      moveRow(study, branch.move, [branch.games.toLocaleString(), results(branch)]),
    );
    const filtered = Object.keys(filters).length > 0 ? " and pass the filters under Games" : "";
    setText("reached", `${found.toLocaleString()} of ${counted(size, "game")} reach this position${filtered}.`);
    byId("explorer-rows").replaceChildren(...rows);
    byId("explorer-list").replaceChildren(...(study.quiz ? [] : games).map((game) => this.#row(game, through)));
    reveal({ explored: size > 0, "no-explorer": size === 0, "explorer-table": rows.length > 0 });
  }

  /**
   * @param {FoundGame} game
   * @param {string} [position] Where to open it.
   * @returns {HTMLElement}
   */
  #row({ number, heading, next }, position) {
    const detail = [position && next, particulars(heading)].filter(Boolean).join(" · ");
    const open = async () => this.#study.open(await this.#ask("game", { number, position }, this.#study.leaving));
    const label = [make("b", {}, players(heading)), make("span", { class: "quiet" }, detail || `Game ${number + 1}`)];
    return make("li", {}, makeButton({}, open, ...label));
  }
}

/** A bar of Black's wins, the draws and White's wins. @type {(results: Results) => HTMLElement} */
function results({ black_wins, draws, white_wins }) {
  const decided = black_wins + draws + white_wins;
  const parts = Object.entries({ black: black_wins, drawn: draws, white: white_wins }).map(([kind, count]) => {
    const percent = Math.round((100 * count) / decided);
    const part = make("span", { class: kind }, percent >= 20 ? `${percent}%` : "");
    part.style.flexGrow = String(count);
    return part;
  });
  const spoken = `Black won ${black_wins}, ${draws} drawn, White won ${white_wins}`;
  return make("div", { class: "results", role: "img", "aria-label": spoken, title: spoken }, ...parts);
}
