// The page's own messages, around the canvas.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** Shows a bar above the editor. @param {string} text */
export function warn(text) {
  element("warning-text", HTMLElement).textContent = text;
  element("warning", HTMLElement).hidden = false;
}

/** Covers the editor, which cannot run. @param {string} text */
export function stop(text) {
  element("cover-text", HTMLElement).textContent = text;
  element("cover", HTMLElement).hidden = false;
}
