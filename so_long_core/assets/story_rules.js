// What a story does. It is the page's counterpart of the library's `Game`.

/** @typedef {boolean | number | string | null} Value `null` is `maybe`. */
/** @typedef {(string | {value: Value} | {name: string} | {visited: number})[]} Expression In postfix order. */
/** @typedef {(string | {name: string})[]} Template */
/** @typedef {{when: ?Expression, set: [string, Expression][]}} Step */
/** @typedef {{prompt: Template, when: ?Expression, steps: Step[], result: number, password: ?{value: string, fail: number}}} Action */
/**
 * @typedef {object} Scene
 * @property {string} tag
 * @property {?string} id
 * @property {Template} title
 * @property {{when: ?Expression, text: Template}[][]} lines
 * @property {Step[]} steps
 * @property {{when: ?Expression, result: number}[]} jumps
 * @property {Action[]} actions
 * @property {boolean} isEnding
 */
/** @typedef {{id: ?string, title: string, words: string}} Identity */
/** @typedef {{scene: number, values: Map<string, Value>, visited: Set<number>}} Place */

/** @type {{identity: Identity, start: number, hasState: boolean, first: Record<string, Value>, scenes: Scene[]}} */
export const story = JSON.parse(document.getElementById("story")?.textContent ?? "");

const LARGEST = 1e9;
const MAX_JUMPS = 2e6;

/** Adding 0 turns -0 into 0. @param {number} number */
const clamp = (number) => Math.max(-LARGEST, Math.min(LARGEST, number)) + 0;

/** @param {string} operator @param {Value} left @param {Value} right @returns {Value} */
function operate(operator, left, right) {
  if (operator === "and" && (left === false || right === false)) return false;
  if (operator === "or" && (left === true || right === true)) return true;
  if (left === null || right === null) return null;
  switch (operator) {
    case "*": return clamp(Number(left) * Number(right));
    case "+": return clamp(Number(left) + Number(right));
    case "-": return clamp(Number(left) - Number(right));
    case "==": return left === right;
    case "!=": return left !== right;
    case "<": return left < right;
    case "<=": return left <= right;
    case ">": return left > right;
    case ">=": return left >= right;
    default: return operator === "and";
  }
}

/** A condition that is left out is true. @param {?Expression} expression @param {Place} place @returns {Value} */
function evaluate(expression, place) {
  /** @type {Value[]} */
  const stack = [true];
  const pop = () => stack.pop() ?? null;
  for (const operation of expression ?? []) {
    if (operation === "negate") {
      stack.push(clamp(-Number(pop())));
    } else if (operation === "not") {
      stack.push(operate("==", pop(), false));
    } else if (typeof operation === "string") {
      const right = pop();
      stack.push(operate(operation, pop(), right));
    } else if ("name" in operation) {
      stack.push(place.values.get(operation.name) ?? null);
    } else {
      stack.push("visited" in operation ? place.visited.has(operation.visited) : operation.value);
    }
  }
  return pop();
}

/** @param {Step[]} steps @param {Place} place */
function apply(steps, place) {
  for (const { when, set } of steps) {
    if (evaluate(when, place) !== true) continue;
    const values = set.map(([, expression]) => evaluate(expression, place));
    for (const [index, [name]] of set.entries()) place.values.set(name, values[index]);
  }
}

/** @param {Place} place */
const jumpFrom = (place) => story.scenes[place.scene].jumps.find(({ when }) => evaluate(when, place) === true);

/** @param {number} scene @param {Place} place */
function enter(scene, place) {
  place.scene = scene;
  place.visited.add(scene);
  apply(story.scenes[scene].steps, place);
}

/** Follows the scenes that lead on by themselves. @param {Place} place */
export function leadOn(place) {
  for (let jumps = 0; jumps < MAX_JUMPS; jumps += 1) {
    const jump = jumpFrom(place);
    if (!jump) break;
    enter(jump.result, place);
  }
  return place;
}

/** Returns the place before any scene has been entered. @returns {Place} */
export function firstPlace() {
  return { scene: story.start, values: new Map(Object.entries(story.first)), visited: new Set() };
}

/** Returns the place after some steps, in another scene. @param {Place} from @param {Step[]} steps @param {number} scene */
export function moved(from, steps, scene) {
  const place = structuredClone(from);
  apply(steps, place);
  enter(scene, place);
  return leadOn(place);
}

/** @param {Template} template @param {Place} place */
export function fill(template, place) {
  return template.map((fragment) => (typeof fragment === "string" ? fragment : place.values.get(fragment.name))).join("");
}

/** @param {Place} place */
export function descriptionAt(place) {
  const lines = story.scenes[place.scene].lines.map((line) => line.filter(({ when }) => evaluate(when, place) !== false));
  return lines.filter((line) => line.length > 0).map((line) => line.map(({ text }) => fill(text, place)).join("")).join("\n");
}

/** @param {Place} place */
export function actionsAt(place) {
  return jumpFrom(place) ? [] : story.scenes[place.scene].actions.filter(({ when }) => evaluate(when, place) !== false);
}
