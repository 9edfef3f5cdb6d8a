// The ways out: a link, text, records and diagrams. Also the turning of the board to match a printed one.

import { hashOf } from "../address.js";
import { START } from "../board.js";
import { onClick, typed } from "../dom.js";
import { copy, download, toPng } from "../files.js";
import { ask } from "../host.js";
import { linkTo } from "./shelf.js";

/** @type {Part} */
export function offerExports(study) {
  /** @type {(extent: Extent, format: string) => Promise<string>} */
  const write = (extent, format) =>
    ask("write", { text: study.view.text, path: study.path, extent, format }, study.leaving);
  /** @type {(id: string) => HTMLInputElement} */
  const field = (id) => typed(id, HTMLInputElement);

  study.on("draw", () => {
    const { scenes } = study.view;
    const start = scenes[0]?.position === `${START} X` ? "" : `${scenes[0]?.position}; `;
    field("link").value = new URL(linkTo(study), location.href).href;
    field("transcript").value = start + study.path.join("");
    field("position").value = study.scene.position;
    typed("set-up", HTMLAnchorElement).href = hashOf("setup", study.scene.position);
  });

  /** @type {(kind: "svg" | "png") => Promise<void>} */
  async function saveDiagram(kind) {
    const extent = /** @type {Extent} */ (typed("diagram", HTMLSelectElement).value);
    const svg = await write(extent, "svg");
    download(`${extent === "position" ? "position" : "game"}.${kind}`, kind === "png" ? await toPng(svg) : svg);
  }

  onClick({
    "copy-link": () => copy("the link", field("link")),
    "copy-moves": () => copy("the moves", field("transcript")),
    "copy-position": () => copy("the position", field("position")),
    pgn: async () => download("study.pgn", await write("tree", "pgn")),
    sgf: async () => download("study.sgf", await write("tree", "sgf")),
    ggf: async () => download("game.ggf", await write("line", "ggf")),
    svg: () => saveDiagram("svg"),
    png: () => saveDiagram("png"),
    turn: () => study.edit({ type: "orient", by: "turn" }),
    mirror: () => study.edit({ type: "orient", by: "mirror" }),
    diagonal: () => study.edit({ type: "orient", by: "diagonal" }),
  });
}
