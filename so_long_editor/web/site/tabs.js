// Which tab owns which unsaved work.
//
// An entry of unsaved work is named `TIME-OWNER-NUMBER`. Each tab holds a Web Lock with its own name for as
// long as it lives, asleep or not. So an entry whose owner's lock can be had is abandoned, and the tab that
// gets that lock renames the entry as its own.

import { keys, load, remove, store } from "./storage.js";

const WORK = /^(so_long\/2\/(?:recovery|unsaved_rules)\/\d+)-(\d+)(-.*)?$/;
/** How long a reloaded page waits for the lock of the page before it. */
const RELOAD_MILLISECONDS = 1500;

const me = crypto.getRandomValues(new Uint32Array(2)).reduce((name, part) => name + String(part).padStart(10, "0"), "");
/** @type {Set<string>} */
const claimed = new Set();
let entriesMade = 0;
let hasAdopted = false;

/**
 * Runs `work` while no other tab holds the lock. A page on plain http has no locks, and runs it at once.
 * @param {string} name
 * @param {LockOptions} options
 * @param {() => unknown} work
 * @returns {Promise<void>}
 */
export async function withLock(name, options, work) {
  if (!navigator.locks) return void work();
  try {
    await navigator.locks.request(`so_long ${name}`, options, (lock) => lock && work());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    // Where the storage is off, so are the locks. Any other error means that the wait was too long.
    if (error.name === "SecurityError") work();
  }
}

/**
 * sessionStorage belongs to one tab, and lasts through its reloads.
 * @param {string} key @param {string} [value] @returns {string | undefined} the value from before
 */
function ofThisTab(key, value) {
  try {
    const before = sessionStorage.getItem(`so_long ${key}`) ?? undefined;
    if (value !== undefined) sessionStorage.setItem(`so_long ${key}`, value);
    return before;
  } catch {
    return undefined;
  }
}

/** @returns {string | undefined} */
export function projectOfTab() {
  return ofThisTab("project");
}

/** @param {string} folder */
export function setProjectOfTab(folder) {
  ofThisTab("project", folder);
}

export async function adoptWork() {
  await new Promise((isHeld) => void withLock(me, {}, () => new Promise(() => isHeld(undefined))));
  const beforeReload = ofThisTab("owner", me);
  const owners = new Set(keys("so_long/2/").map((key) => WORK.exec(key)?.[2]));
  for (const owner of owners) {
    if (!owner || owner === me) continue;
    const options = owner === beforeReload ? { signal: AbortSignal.timeout(RELOAD_MILLISECONDS) } : { ifAvailable: true };
    await withLock(owner, options, () => renameAsOwn(owner));
  }
  hasAdopted = true;
}

/** @param {string} owner */
function renameAsOwn(owner) {
  for (const key of keys("so_long/2/")) {
    const [parts, value] = [WORK.exec(key), load(key)];
    if (parts?.[2] !== owner || value === undefined) continue;
    // In this order, a full storage has room.
    remove(key);
    store(`${parts[1]}-${me}-${entriesMade++}`, value);
  }
}

/** @returns {boolean} */
export function hasAdoptedWork() {
  return hasAdopted;
}

/** @param {string} key @returns {boolean} */
export function claim(key) {
  if (WORK.exec(key)?.[2] !== me || claimed.has(key)) return false;
  claimed.add(key);
  return true;
}

/** Later names sort after earlier ones. @returns {string} */
export function uniqueName() {
  return `${Date.now()}-${me}-${entriesMade++}`;
}
