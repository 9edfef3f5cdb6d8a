// Shows the view that the address names, and keeps the choice of light or dark.

import { partsOf } from "./address.js";
import { attempt, byId, onClick, typed, withdrawQuestion } from "./dom.js";
import { editor } from "./editor.js";
import { game } from "./game.js";
import { games, watchOffers } from "./games.js";
import { home } from "./home.js";
import { learn } from "./learn.js";
import { practise } from "./practice.js";
import { recall, remember } from "./storage.js";
import { analyse, review } from "./study.js";

/** @typedef {{ view: View, template: string, section: string, title: string }} Route */

/** @type {Route} */
const HOME = { view: home, template: "home-view", section: "play", title: "Play Othello" };

/** @type {Map<string, Route>} */
const ROUTES = new Map([
  ["game", { view: game, template: "game-view", section: "play", title: "Game" }],
  ["games", { view: games, template: "games-view", section: "play", title: "Your games" }],
  ["practise", { view: practise, template: "practice-view", section: "practise", title: "Practice" }],
  ["setup", { view: editor, template: "editor-view", section: "analyse", title: "Set up a position" }],
  ["learn", { view: learn, template: "learn-view", section: "learn", title: "How to play" }],
  ["analyse", { view: analyse, template: "study-view", section: "analyse", title: "Analysis" }],
  ["review", { view: review, template: "study-view", section: "analyse", title: "Review" }],
]);

let visit = new AbortController();

/** @type {() => void} */
function route() {
  visit.abort();
  visit = new AbortController();
  withdrawQuestion();
  const [name = "", ...parts] = partsOf(location.hash);
  const { view, template, section, title } = ROUTES.get(name) ?? HOME;
  document.title = `${title} · Outflank`;
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.getAttribute("data-section") === section ? "page" : null;
  }
  byId("view").replaceChildren(typed(template, HTMLTemplateElement).content.cloneNode(true));
  attempt(() => view(parts, visit.signal));
}

/** @type {() => void} */
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme || system) === "dark" ? "light" : "dark";
  // Switching back to what the system uses follows the system again.
  document.documentElement.dataset.theme = theme === system ? "" : theme;
  remember("theme", document.documentElement.dataset.theme);
}

document.documentElement.dataset.theme = recall("theme") ?? "";
onClick({ theme: switchTheme });
addEventListener("hashchange", () => {
  route();
  byId("view").focus({ preventScroll: true });
  scrollTo(0, 0);
});
watchOffers();
route();
