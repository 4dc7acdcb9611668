// Shows a story, and takes the reader's taps and keys.
import { fromStored, recall, remember, toStored } from "./story_places.js";
import { actionsAt, descriptionAt, fill, firstPlace, moved, story } from "./story_rules.js";

/** @typedef {import("./story_rules.js").Action} Action */
/** @typedef {import("./story_rules.js").Place} Place */

const GONE = "The story has changed, and your scene is no longer in it.";
/** Two taps within this many milliseconds are one double tap. */
const DOUBLE_TAP = 400;
/** A digit that may be the first of two waits this many milliseconds. */
const SECOND_DIGIT = 2000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const answer = /** @type {HTMLInputElement} */ (part("answer"));
const beginning = () => moved(firstPlace(), [], story.start);
let here = beginning();
/** @type {?Action} The action whose password is being asked. */
let asking = null;
/** @type {?MouseEvent} */
let lastTap = null;
/** These digits have been typed, and another may follow. */
let typed = "";
let typingTimer = 0;

/** @param {string} text */
function tell(text) {
  part("note").textContent = text;
}

/**
 * Adds a step for the browser's Back to undo. Each tab has its own, and a reload keeps them.
 * A step that only opened a password prompt is used again.
 * @param {Place} place
 */
function addStep(place, isPrompt = false) {
  history[history.state?.isPrompt ? "replaceState" : "pushState"]({ place: toStored(place), isPrompt }, "");
}

/** @param {Place} place */
function go(place, note = "") {
  addStep(place);
  show(place, note);
}

/** @param {Place} place */
function show(place, note = "") {
  here = place;
  stopTyping();
  const { title, isEnding } = story.scenes[here.scene];
  const actions = actionsAt(here);
  part("title").textContent = fill(title, here);
  part("description").textContent = descriptionAt(here);
  part("actions").replaceChildren();
  for (const action of actions) {
    const button = Object.assign(document.createElement("button"), { textContent: fill(action.prompt, here), dir: "auto" });
    button.onclick = () => choose(action);
    part("actions").appendChild(document.createElement("li")).append(button);
  }
  part("end").hidden = !isEnding;
  part("stuck").hidden = isEnding || actions.length > 0;
  ask(null);
  tell(note);
  remember("here", here);
  scrollTo(0, 0);
}

/** @param {?Action} action */
function ask(action) {
  asking = action;
  part("actions").hidden = Boolean(action);
  part("lock").hidden = !action;
  answer.value = "";
  (action ? answer : part("title")).focus();
}

/** @param {Action} action */
function choose(action) {
  if (action.password) {
    addStep(here, true);
    ask(action);
  } else {
    go(moved(here, action.steps, action.result));
  }
}

/** Forgets the digits that have been typed, and returns them. */
function stopTyping() {
  const digits = typed;
  if (digits) tell("");
  typed = "";
  clearTimeout(typingTimer);
  return digits;
}

function chooseTyped() {
  const action = actionsAt(here)[Number(stopTyping()) - 1];
  if (action) choose(action);
}

/** The second tap of a double tap would land on whatever the first has put there. @param {MouseEvent} tap */
function dropSecondTap(tap) {
  const isByPointer = tap.detail > 0;
  const isSecond = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP && Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < 16;
  if (isByPointer && isSecond) {
    tap.preventDefault();
    tap.stopPropagation();
  } else {
    lastTap = isByPointer ? tap : null;
  }
}

/** A phone types curly quotes for straight ones. @param {string} text */
const plain = (text) => text.trim().toLowerCase().replace(/[’‘]/g, "'").replace(/[“”„]/g, '"').normalize("NFC");

/** Returns the place of this tab's present step, if it has one. */
function placeOfStep() {
  return history.state ? fromStored(history.state.place ?? history.state) : null;
}

function load() {
  const { saved } = recall();
  const place = saved === undefined ? null : fromStored(saved);
  if (!place) tell("There is no save of this story here.");
  else if (place === "gone") tell("Not loaded: the story has changed, and the saved scene is no longer in it.");
  else go(place, "Loaded.");
}

/** A reload stays where its tab was. A new tab goes on from the last place, unless that was an ending. */
function open() {
  const own = placeOfStep();
  const last = recall().here;
  const place = own ?? (last === undefined ? null : fromStored(last));
  if (!place || place === "gone") show(here, place === "gone" ? `${GONE} It starts again.` : "");
  else if (!own && story.scenes[place.scene].isEnding) show(here);
  else show(place, JSON.stringify(toStored(place)) === JSON.stringify(toStored(here)) ? "" : "You are where you left off.");
  history.replaceState({ place: toStored(here) }, "");
}

document.querySelector("main")?.addEventListener("click", dropSecondTap, true);
onpopstate = () => {
  const place = placeOfStep();
  if (place === "gone") tell(GONE);
  else if (place) show(place);
};

part("lock").onsubmit = (event) => {
  event.preventDefault();
  if (!asking?.password || !plain(answer.value)) return;
  if (plain(answer.value) === plain(asking.password.value)) {
    go(moved(here, asking.steps, asking.result));
  } else {
    const place = moved(here, [], asking.password.fail);
    go(place, place.scene === here.scene ? "That is not the password." : "");
  }
};
part("back").onclick = () => ask(null);
part("undo").onclick = () => history.back();
part("again").onclick = () => go(beginning());
part("restart").onclick = () => {
  const hasBegun = here.visited.size > 1 || here.scene !== story.start;
  if (!hasBegun || story.scenes[here.scene].isEnding || confirm("Start again from the beginning?")) go(beginning());
};
part("save").onclick = () => {
  // A save at an ending could only be loaded to see the ending again.
  if (story.scenes[here.scene].isEnding) tell("Not saved: the story is over. Load goes back to your last save, if you have one.");
  else tell(remember("saved", here) ? "Saved in this browser." : "Not saved: this browser's storage is full or off.");
};
part("load").onclick = load;
document.onkeydown = (event) => {
  if (event.key === "Escape" || (event.key === "Backspace" && !asking)) {
    stopTyping();
    ask(null);
  }
  if (asking || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // The key's place counts too, since AZERTY types digits only with Shift.
  const digit = /^\d$/.test(event.key) ? event.key : event.code.replace("Digit", "");
  if (/^\d$/.test(digit)) {
    event.preventDefault();
    typed += digit;
    clearTimeout(typingTimer);
    if (Number(typed) * 10 > actionsAt(here).length) {
      chooseTyped();
    } else {
      tell(`${typed}… Type another digit, Enter to choose, or Escape to cancel.`);
      typingTimer = window.setTimeout(chooseTyped, SECOND_DIGIT);
    }
  } else if (event.key === "Enter" && typed) {
    event.preventDefault();
    chooseTyped();
  }
};

open();
