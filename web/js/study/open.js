// The ways in: a link, pasted text, and files that are chosen or dropped.

import { partsOf } from "../address.js";
import { attempt, byId, explain, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { ask, fetchRecord } from "../host.js";

const MAX_MEGABYTES = 16;

/** Shows what is wrong with the last input, or with no text that nothing is. @type {(problem: string) => void} */
export function report(problem) {
  setText("problem", problem);
  reveal({ problem: problem !== "" });
  if (problem) byId("problem").scrollIntoView({ block: "nearest" });
}

/**
 * A link has the study's text, and then the moves that lead to the position on the board.
 * @param {string[]} parts
 * @param {AbortSignal} signal
 * @returns {Promise<StudyView>}
 */
export const readLink = ([text = "", moves], signal) =>
  ask("study", { text, path: moves === undefined ? undefined : (moves.match(/..?/g) ?? []) }, signal);

/** @type {(file: Blob, name: string) => Promise<Upload>} */
const upload = (file, name) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${name} cannot be read`));
    reader.readAsDataURL(file.slice());
  });

/** @type {(study: StudyModel, collection: import("./collection.js").Collection) => void} */
export function acceptGames(study, collection) {
  const { leaving } = study;
  const [box, chooser] = [typed("text", HTMLTextAreaElement), typed("files", HTMLInputElement)];

  /** @type {(blobs: Blob[]) => Promise<void>} */
  async function openFiles(blobs) {
    if (blobs.reduce((sum, blob) => sum + blob.size, 0) > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`that is more than the limit of ${MAX_MEGABYTES} MB`);
    }
    const files = await Promise.all(blobs.map((blob) => upload(blob, blob instanceof File ? blob.name : "")));
    const { study: view, archive } = await ask("open", { files }, leaving);
    if (view) study.open(view);
    if (archive) collection.adopt({ files, archive });
  }

  /** @type {(text: string) => Promise<void>} */
  async function openText(text) {
    if (!text.trim()) throw new Error("there is nothing to load: paste a game or a position first");
    const [view, ...parts] = partsOf(/^https?:\S*?(#\/\S*)$/.exec(text.trim())?.[1] ?? "");
    if (view === "analyse" || view === "setup") study.open(await readLink(parts, leaving));
    else if (view === "game" || view === "review") await openText(await fetchRecord(parts[0] ?? "", leaving));
    else await openFiles([new Blob([text])]);
  }

  /** Bad input changes nothing. @type {(open: () => Promise<void>) => Promise<void>} */
  async function load(open) {
    try {
      report("");
      await open();
      byId("view").focus();
    } catch (error) {
      leaving.throwIfAborted();
      report(explain(error));
    }
  }

  onSubmit("paste", () => load(() => openText(box.value)));
  onClick({ choose: () => chooser.click(), fresh: () => load(async () => study.open(await readLink([], leaving))) });
  box.addEventListener("focus", () => box.select());
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length > 0) attempt(() => load(() => openFiles(files)));
  });

  /** A paste that no other field takes loads at once. @type {(event: ClipboardEvent) => void} */
  const pasted = ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (!text || (target !== box && target instanceof Element && target.matches("[type=text], textarea"))) return;
    // The box takes its own, which may be only a part of its text.
    if (target !== box) box.value = text;
    setTimeout(() => attempt(() => load(() => openText(box.value))));
  };
  /** @type {(event: DragEvent) => void} */
  const dragged = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (event.type === "drop") attempt(() => load(() => openFiles(files)));
  };
  addEventListener("paste", pasted, { signal: leaving });
  addEventListener("dragover", dragged, { signal: leaving });
  addEventListener("drop", dragged, { signal: leaving });
}
