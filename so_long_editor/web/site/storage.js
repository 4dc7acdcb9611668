// localStorage, which all tabs of the page share, and which may be full or off.

import { warn } from "./notices.js";

/** How long other tabs get to say which keys are theirs. */
const ROLL_CALL_MILLISECONDS = 150;
const OFF = "this browser's storage is off";
const FULL = "this browser's storage is full";

/** This tab's keys, with what it last stored there. @type {Map<string, string | undefined>} */
const own = new Map();
/** @type {Set<string>} */
const others = new Set();
/** The keys whose latest value could not be stored. @type {Set<string>} */
const failed = new Set();

/** @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} cause */
function warnOfLoss(cause) {
  warn(`Unsaved work will not survive a reload: ${cause}. Save downloads your map.`);
}

/** Learns which keys other tabs hold, and from now on tells them of this tab's. @returns {Promise<void>} */
export function joinOtherTabs() {
  if (!storage()) warnOfLoss(OFF);
  const channel = new BroadcastChannel("so_long");
  channel.onmessage = (/** @type {MessageEvent<"who" | string[]>} */ { data }) => {
    if (data === "who") channel.postMessage([...own.keys()]);
    else data.forEach((key) => others.add(key));
  };
  channel.postMessage("who");
  return new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MILLISECONDS));
}

/** A tab that slept through a roll call may have had its work taken over and discarded. */
export function storeOwnAgain() {
  own.forEach((value, key) => value !== undefined && load(key) !== value && store(key, value));
}

/** @returns {boolean} */
export function wouldLoseWork() {
  return [...own.keys()].some((key) => failed.has(key));
}

/** @param {string} key @returns {boolean} */
export function claim(key) {
  if (others.has(key) || own.has(key)) return false;
  own.set(key, undefined);
  return true;
}

/** Later names sort after earlier ones. @returns {string} */
export function uniqueName() {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
}

/** @param {string} key @returns {string | undefined} */
export function load(key) {
  return storage()?.getItem(key) ?? undefined;
}

/** @param {string} key @param {string} value @returns {string | undefined} why it is not stored */
export function store(key, value) {
  if (own.has(key)) own.set(key, value);
  try {
    localStorage.setItem(key, value);
    failed.delete(key);
    return undefined;
  } catch {
    const cause = storage() ? FULL : OFF;
    if (!failed.has(key)) warnOfLoss(cause);
    failed.add(key);
    return cause;
  }
}

/** @param {string} key */
export function remove(key) {
  own.delete(key);
  storage()?.removeItem(key);
}

/** @param {string} prefix @returns {string[]} */
export function keys(prefix) {
  return Object.keys(storage() ?? {}).filter((key) => key.startsWith(prefix)).sort();
}
