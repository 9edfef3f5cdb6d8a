// One engine, off the page's thread. It is sent the compiled module, and then one request at a time.

import { initSync, Page } from "../engine/core.js";

/** @type {Page | undefined} */
let page;

addEventListener("message", ({ data }) => {
  if (page) return postMessage({ answer: page.answer(data, (progress) => postMessage({ progress })) });
  initSync({ module: data });
  page = new Page(crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
});
