// What the editor asks of the browser; `platform/browser/host.rs` declares the same functions.
// A Web Worker loads this too, so nothing here may touch the page before it is called.

export { claim, keys, load, remove, store, uniqueName } from "./storage.js";
export { startWork } from "./workers.js";
import { element } from "./notices.js";

/** Tells a screen reader what the canvas says. @param {string} words */
export function announce(words) {
  const status = element("status", HTMLElement);
  if (status.textContent !== words) status.textContent = words;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @returns {string} */
export function pageAddress() {
  return location.origin + location.pathname;
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} accept */
export function pickFiles(accept) {
  Object.assign(element("picker", HTMLInputElement), { accept, value: "" }).click();
}

/** @param {number} milliseconds */
export function flushAfter(milliseconds) {
  setTimeout(() => dispatchEvent(new Event("flush")), milliseconds);
}
