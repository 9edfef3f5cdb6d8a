// The part of the address after the `#`, which says what the page shows.

/**
 * The view's name, and what it is given. A broken escape, as in a link that was cut short, stays as it is.
 * @param {string} hash
 * @returns {string[]}
 */
export function partsOf(hash) {
  const parts = hash.split("/").slice(1);
  return parts.map((part) => new URLSearchParams(`=${part.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? "");
}

/** @type {(...parts: string[]) => string} */
export function hashOf(...parts) {
  // A chat program would end the link at a bracket.
  const escaped = (/** @type {string} */ part) =>
    encodeURIComponent(part).replace(/[()'!*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return ["#", ...parts.map(escaped)].join("/");
}
