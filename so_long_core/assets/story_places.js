// Keeps a reader's place in the browser, so that it outlasts edits of the story.
import { firstPlace, leadOn, story } from "./story_rules.js";

/** @typedef {import("./story_rules.js").Place} Place */
/** @typedef {{id: ?string, tag: string}} SceneName */
/**
 * @typedef {object} StoredPlace
 * @property {import("./story_rules.js").Identity} story
 * @property {SceneName} scene
 * @property {string} sceneTitle
 * @property {[string, import("./story_rules.js").Value][]} variables
 * @property {SceneName[]} visited
 */
/** @typedef {StoredPlace | string} Stored Version 1 stored only a tag. */
/** @typedef {"here" | "saved"} SlotName */

const VERSION = 2;
const KEY_START = "so_long story ";
const folder = location.pathname.replace(/\/index\.html?$/, "/");
const storageKey = KEY_START + folder;

const indexByTag = new Map(story.scenes.map(({ tag }, index) => [tag, index]));
const indexById = new Map(story.scenes.map(({ id }, index) => [id, index]));

/** @param {number} index @returns {SceneName} */
const nameOf = (index) => ({ id: story.scenes[index].id, tag: story.scenes[index].tag });
/** @param {SceneName} name */
const indexOf = ({ id, tag }) => (id === null ? indexByTag.get(tag) : indexById.get(id));
/** @param {number} index */
const writtenTitle = (index) => JSON.stringify(story.scenes[index].title);

/** @param {Place} place @returns {StoredPlace} */
export function toStored(place) {
  const visited = story.hasState ? [...place.visited].map(nameOf) : [];
  return { story: story.identity, scene: nameOf(place.scene), sceneTitle: writtenTitle(place.scene), variables: [...place.values], visited };
}

/** Returns the place, unless the story no longer has it. @param {Stored} stored @returns {Place | "gone"} */
export function fromStored(stored) {
  const place = firstPlace();
  const scene = indexOf(typeof stored === "string" ? { id: null, tag: stored } : stored.scene);
  if (typeof stored !== "string") {
    const { id, title, words } = story.identity;
    const hasSameScene = scene !== undefined && writtenTitle(scene) === stored.sceneTitle;
    const isSame = id && stored.story.id ? id === stored.story.id : title === stored.story.title || words === stored.story.words || hasSameScene;
    if (!isSame) return "gone";
    for (const [name, value] of stored.variables) {
      if (typeof place.values.get(name) === typeof value) place.values.set(name, value);
    }
    for (const index of stored.visited.map(indexOf)) {
      if (index !== undefined) place.visited.add(index);
    }
  }
  if (scene === undefined) return "gone";
  place.scene = scene;
  place.visited.add(scene);
  return leadOn(place);
}

/** Version 1 had the title in its key, and told `/a/` from `/a/index.html`. */
function keyOfVersion1() {
  const starts = [folder, `${folder}index.html`, location.pathname].map((path) => `${KEY_START}${path} `);
  const keys = Object.keys(localStorage).filter((key) => starts.some((start) => key.startsWith(start)));
  return keys.find((key) => key.endsWith(` ${document.title}`)) ?? keys[0] ?? "";
}

/** @returns {{here?: Stored, saved?: Stored}} The last place in any tab, and the saved one. */
export function recall() {
  try {
    const places = JSON.parse(localStorage.getItem(storageKey) ?? localStorage.getItem(keyOfVersion1()) ?? "");
    if (places.version <= VERSION) return places;
  } catch {
    // Storage is off, or holds nothing of ours.
  }
  return {};
}

/** @param {SlotName} slot @param {Place} place @returns {boolean} Whether it was stored. */
export function remember(slot, place) {
  try {
    localStorage.setItem(storageKey, JSON.stringify({ ...recall(), version: VERSION, [slot]: toStored(place) }));
    return true;
  } catch {
    return false;
  }
}
