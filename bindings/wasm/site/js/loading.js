// Fetching the engine with its progress in sight, and keeping the site for use offline.

import { byId, explain, make } from "./dom.js";
import { WASM_BYTES } from "./size.js";

/** @type {() => Promise<WebAssembly.Module>} */
export async function loadEngine() {
  const bar = make("progress", { max: String(WASM_BYTES), value: "0" });
  const notice = make("div", { class: "notice note", role: "status" }, make("label", {}, "Loading the engine ", bar));
  byId("view").before(notice);
  try {
    const response = await fetch(new URL("../engine/core_bg.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        bar.value += chunk.length;
        output.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    const [module] = await Promise.all([WebAssembly.compile(bytes), keepForOffline()]);
    notice.remove();
    return module;
  } catch (error) {
    notice.replaceChildren(`The engine could not be loaded. ${explain(error)} Reload the page to try again.`);
    throw error;
  }
}

/** Ends once the site is stored, or cannot be: that needs HTTPS or localhost. @type {() => Promise<void>} */
async function keepForOffline() {
  if (navigator.serviceWorker?.controller) return;
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  const worker = registration?.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}
