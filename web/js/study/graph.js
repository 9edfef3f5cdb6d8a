// The review graph: Black's lead after each move.

import { byId, make, setText, typed } from "../dom.js";
import { signed } from "../words.js";

const WIDTH = 600;
const HEIGHT = 160;
/** A close game is not blown up to look like a rout. */
const LEAST_RANGE = 12;

/**
 * @param {Review} review
 * @param {number} index The number of moves played in the position on the board.
 * @returns {void}
 */
export function drawGraph({ moves, graph: leads }, index) {
  const range = 4 * Math.ceil(Math.max(LEAST_RANGE, ...leads.map((lead) => Math.abs(lead) + 1)) / 4);
  /** @type {(played: number) => number} */
  const x = (played) => (WIDTH * played) / moves.length;
  const points = leads.map((lead, played) => `${x(played)} ${(HEIGHT / 2) * (1 - lead / range)}`);
  const slips = moves.flatMap((move, before) => (move.mistake ? [`M${points[before + 1]}h0`] : []));
  const estimates = moves.findLastIndex((move) => !move.exact) + 1;
  typed("plot", SVGSVGElement).replaceChildren(
    path("area", `M0 ${HEIGHT}L${points.join("L")}V${HEIGHT}Z`),
    path("level", `M0 ${HEIGHT / 2}H${WIDTH}`),
    path("guessed", `M${points.slice(0, estimates + 1).join("L")}`),
    path("known", `M${points.slice(estimates).join("L")}`),
    path("cursor", `M${x(index)} 0V${HEIGHT}`),
    path("slips", slips.join("")),
  );
  setText("scale-top", `Black +${range}`);
  setText("scale-bottom", `White +${range}`);
  const proven = estimates < moves.length ? `Solid: proven, from move ${estimates + 1}. ` : "";
  setText("legend", `${proven}${estimates > 0 ? "Dashed: estimated. " : ""}Red: mistakes.`);

  const step = moves.length > 12 ? 10 : 2;
  const ticks = leads.flatMap((_, played) => (played % step === 0 ? [tick(played, moves.length)] : []));
  byId("ticks").replaceChildren(...ticks);
  const scrub = typed("scrub", HTMLInputElement);
  scrub.max = String(moves.length);
  scrub.value = String(index);
  scrub.ariaValueText = `Move ${index}, ${signed(leads[index] ?? 0)} for Black`;
}

/** @type {(played: number, length: number) => HTMLElement} */
function tick(played, length) {
  const label = make("span", {}, String(played));
  label.style.left = `${(100 * played) / length}%`;
  return label;
}

/** @type {(kind: string, outline: string) => SVGPathElement} */
function path(kind, outline) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("class", kind);
  element.setAttribute("d", outline);
  return element;
}
