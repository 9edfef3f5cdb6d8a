// The list of moves with their variations and comments, and the tools that change it.

import { attempt, byId, confirmed, enable, make, makeButton, onClick, reveal, typed } from "../dom.js";
import { moveLabel, passLabel } from "../players.js";
import { other } from "../words.js";
import { shared } from "./model.js";

/** A comment is stored once the typing has paused for this long. */
const PAUSE_MS = 400;

/** @type {(study: StudyModel, reviewer: import("./review.js").Reviewer) => void} */
export function showMoves(study, reviewer) {
  const list = byId("moves");

  /** @type {(line: Listed[], before: string[]) => HTMLElement[]} */
  function items(line, before) {
    const path = [...before];
    return line.flatMap((listed) => {
      const branches = listed.variations.map((branch) => aside("variation", make("ol", {}, ...items(branch, path))));
      path.push(listed.move);
      return [
        ...(listed.after_pass ? [passLabel(other(listed.color))] : []),
        make("li", {}, moveButton(listed, [...path])),
        ...(listed.comment ? [aside("remark", listed.comment)] : []),
        ...branches,
      ];
    });
  }

  /** @type {(listed: Listed, path: string[]) => HTMLElement} */
  function moveButton({ color, move }, path) {
    const mistake = reviewer.judgement(path)?.mistake;
    const isCurrent = path.length === study.index && shared(path, study.view.moves) === path.length;
    // The arrow keys follow a line, so the Tab key stops only at the current move and where a variation starts.
    const label = moveLabel(path.length, color, mistake ? `${move}?` : move);
    const button = makeButton({ class: mistake ? "mistake" : "", tabindex: "-1" }, () => study.jump(path), ...label);
    if (isCurrent) button.ariaCurrent = "step";
    return button;
  }

  study.on("draw", () => {
    const hadFocus = list.contains(document.activeElement);
    const { comment, tree } = study.view;
    list.replaceChildren(...(comment ? [aside("remark", comment)] : []), ...items(tree, []));
    for (const start of list.querySelectorAll(".variation > ol"))
      start.querySelector("button")?.removeAttribute("tabindex");
    const current = list.querySelector("[aria-current]");
    current?.removeAttribute("tabindex");
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
    if (hadFocus) (current instanceof HTMLElement ? current : list).focus({ preventScroll: true });
    const offMain = shared(study.path, study.mainLine) < study.index;
    reveal({ promote: offMain, main: offMain, tools: tree.length > 0 || study.view.text !== "" });
    enable({ delete: study.index > 0 });
  });

  onClick({
    promote: () => study.edit({ type: "promote" }),
    main: () => study.edit({ type: "main" }),
    async delete() {
      const node = find(study.view.tree, study.path);
      const isBare = study.index === study.view.moves.length && !node?.comment;
      const question = `Delete ${study.path.at(-1)} and everything after it?`;
      if (isBare || (await confirmed(question, "Yes, delete", "Keep it"))) await study.edit({ type: "delete" });
    },
  });
  editComments(study);
}

/** @type {(kind: string, content: Node | string) => HTMLElement} */
const aside = (kind, content) => make("li", { class: kind }, content);

/** The move at the end of a path. @type {(line: Listed[], path: string[]) => Listed | undefined} */
function find(line, path) {
  const common = shared(
    path,
    line.map((listed) => listed.move),
  );
  if (common === path.length) return line[common - 1];
  const branch = line[common]?.variations.find(([first]) => first?.move === path[common]);
  return branch && find(branch, path.slice(common));
}

/** @type {Part} */
function editComments(study) {
  const box = typed("remark", HTMLTextAreaElement);
  /** The place whose comment has been typed and not yet stored. @type {string[] | null} */
  let unsaved = null;
  let timer = 0;

  /** @type {() => Promise<void>} */
  async function save() {
    const path = unsaved;
    clearTimeout(timer);
    unsaved = null;
    if (path) await study.edit({ type: "comment", text: box.value }, path);
  }

  box.addEventListener("input", () => {
    unsaved = study.path;
    clearTimeout(timer);
    timer = setTimeout(() => attempt(save), PAUSE_MS);
  });
  box.addEventListener("blur", () => attempt(save));
  study.on("move", () => {
    attempt(save);
    box.value = study.index === 0 ? study.view.comment : (find(study.view.tree, study.path)?.comment ?? "");
  });
  onClick({
    annotate() {
      const opening = byId("remark-field").hidden !== false;
      reveal({ "remark-field": opening });
      byId("annotate").ariaExpanded = String(opening);
      if (opening) box.focus();
    },
  });
}
