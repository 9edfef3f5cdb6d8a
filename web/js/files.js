// What leaves the page: downloads, pictures and the clipboard.

import { make, toast } from "./dom.js";

const PICTURE_PIXELS = 1200;

/** @type {(name: string, content: Blob | string) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(svg: string) => Promise<Blob>} */
export async function toPng(svg) {
  const image = make("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PICTURE_PIXELS, Math.round((PICTURE_PIXELS * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {string} what Its name in a sentence.
 * @param {HTMLInputElement} field It holds the text, where it can also be copied by hand.
 * @returns {Promise<void>}
 */
export async function copy(what, field) {
  field.select();
  // The clipboard API is missing from a page served over plain HTTP to another device.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  toast(copied || document.execCommand("copy") ? `Copied ${what}.` : `Selected ${what}, for you to copy.`);
}
