// The review graph: Black's lead after each move.

import { typed } from "./dom.js";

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
  const range = 1.15 * Math.max(LEAST_RANGE, ...leads.map(Math.abs));
  /** @type {(played: number) => number} */
  const x = (played) => (WIDTH * played) / moves.length;
  const points = leads.map((lead, played) => `${x(played)} ${(HEIGHT / 2) * (1 - lead / range)}`);
  const slips = moves.flatMap((move, before) => (move.mistake ? [`M${points[before + 1]}h0`] : []));
  typed("plot", SVGSVGElement).replaceChildren(
    path("area", `M0 ${HEIGHT}L${points.join("L")}V${HEIGHT}Z`),
    path("level", `M0 ${HEIGHT / 2}H${WIDTH}`),
    path("cursor", `M${x(index)} 0V${HEIGHT}`),
    path("slips", slips.join("")),
  );
  const scrub = typed("scrub", HTMLInputElement);
  scrub.max = String(moves.length);
  scrub.value = String(index);
}

/** @type {(kind: string, outline: string) => SVGPathElement} */
function path(kind, outline) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("class", kind);
  element.setAttribute("d", outline);
  return element;
}
