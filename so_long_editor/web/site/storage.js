// localStorage, which all tabs of the page share, and which may be full or off.

import { warn } from "./notices.js";

/** The values that the browser has refused. They last as long as this tab. @type {Map<string, string>} */
const refused = new Map();
let isKept = false;
let hasAskedToKeep = false;

/** @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @returns {string | undefined} why some value lasts only as long as this tab */
export function storageTrouble() {
  if (refused.size === 0) return undefined;
  return storage() ? "this browser's storage is full" : "this browser's storage is off";
}

/** @returns {boolean} */
export function wouldLoseWork() {
  // An empty file is only there to make a project's folder.
  return [...refused].some(([key, value]) => !key.endsWith("preferences.json") && !value.startsWith("0 "));
}

/** @param {string} key @returns {string | undefined} */
export function load(key) {
  return refused.get(key) ?? storage()?.getItem(key) ?? undefined;
}

/** @param {string} key @param {number} length @returns {string | undefined} */
export function loadStart(key, length) {
  return load(key)?.slice(0, length);
}

/** @param {string} key @param {string} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, value);
    refused.delete(key);
  } catch {
    const isNew = !refused.has(key);
    refused.set(key, value);
    if (isNew) warn(`Your work will not survive a reload: ${storageTrouble()}. Download it, from the File menu.`);
  }
}

/** @param {string} key */
export function remove(key) {
  refused.delete(key);
  storage()?.removeItem(key);
}

/** Tries again to store what was refused, since there may be room by now. */
export function storeRefusedAgain() {
  refused.forEach((value, key) => store(key, value));
}

/** @param {string} prefix @returns {string[]} */
export function keys(prefix) {
  const all = new Set([...Object.keys(storage() ?? {}), ...refused.keys()]);
  return [...all].filter((key) => key.startsWith(prefix)).sort();
}

/** @returns {boolean} whether the browser has promised never to clear the storage by itself */
export function isStorageKept() {
  return isKept;
}

export function askToKeepStorage() {
  if (isKept || hasAskedToKeep) return;
  hasAskedToKeep = true;
  void learnIfKept(navigator.storage?.persist?.());
}

/** A page on plain http cannot ask. @param {Promise<boolean> | undefined} answer */
export async function learnIfKept(answer) {
  isKept = (await answer?.catch(() => false)) ?? false;
  dispatchEvent(new Event("storage"));
}
