// What the editor asks of the browser; `platform/browser/host.rs` declares the same functions.
// A Web Worker loads this too, so nothing here may touch the page before it is called.

export { askToKeepStorage, isStorageKept, keys, load, loadStart, remove, storageTrouble, store } from "./storage.js";
export { adoptWork, claim, hasAdoptedWork, projectOfTab, setProjectOfTab, uniqueName } from "./tabs.js";
export { startWork } from "./workers.js";
import { element, warn } from "./notices.js";

/** @type {boolean | undefined} */
let isLinkCopied;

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

/** @param {boolean} isFolder */
export function pickFiles(isFolder) {
  Object.assign(element("picker", HTMLInputElement), { value: "", webkitdirectory: isFolder }).click();
}

/** @returns {boolean} */
export function hasTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

export function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * A browser has no clipboard for a page on plain http, and WebKit may refuse one that no click has asked for.
 * The link is then shown in a real field.
 * @param {string} link
 */
export async function copyLink(link) {
  isLinkCopied = undefined;
  try {
    await navigator.clipboard.writeText(link);
    isLinkCopied = true;
    if (element("warning-text", HTMLElement).querySelector("input")) element("warning", HTMLElement).hidden = true;
  } catch {
    isLinkCopied = false;
    warn("Copy this link yourself:");
    const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, ariaLabel: "The link" });
    field.onfocus = () => field.select();
    element("warning-text", HTMLElement).append(" ", field);
  }
}

/** @returns {boolean | undefined} */
export function wasLinkCopied() {
  return isLinkCopied;
}

/** @param {number} milliseconds */
export function flushAfter(milliseconds) {
  setTimeout(() => dispatchEvent(new Event("flush")), milliseconds);
}
