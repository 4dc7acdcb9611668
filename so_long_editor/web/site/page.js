// Starts the editor, and hands it the page's events.

import init, { flush, isShortcut, moveOldStorage, noteStoredFiles, receiveLink, start } from "./editor.js";
import { takePicked, takeTransfer } from "./handing.js";
import { element, stop } from "./notices.js";
import { learnIfKept, storeRefusedAgain, wouldLoseWork } from "./storage.js";
import { withLock } from "./tabs.js";
import { workWith } from "./workers.js";

function followLink() {
  if (location.hash) receiveLink(location.hash.slice(1));
}

function keepWork() {
  flush();
  storeRefusedAgain();
}

/** @param {KeyboardEvent} event */
function keepShortcut(event) {
  // As egui does, a key that it has no name for stands for its place on the keyboard.
  const names = [event.key, event.code.replace(/^Key/, "")];
  const command = event.ctrlKey || event.metaKey;
  if (names.some((name) => isShortcut(name, command, event.shiftKey, event.altKey))) event.preventDefault();
}

function listen() {
  const picker = element("picker", HTMLInputElement);
  // Captured, so that they come before the canvas's own listeners.
  addEventListener("keydown", keepShortcut, true);
  addEventListener("dragover", (event) => { event.preventDefault(); event.stopPropagation(); }, true);
  addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer), true);
  addEventListener("paste", (event) => takeTransfer(event, event.clipboardData), true);
  // eframe makes a press of this event and of `touchstart`, so one tap would press twice.
  element("editor", HTMLElement).addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") event.stopImmediatePropagation();
  }, true);
  picker.addEventListener("change", () => takePicked(picker));
  addEventListener("hashchange", followLink);
  addEventListener("storage", ({ key }) => {
    if (!key || key.includes("/files/")) noteStoredFiles();
  });
  addEventListener("flush", flush);
  addEventListener("pagehide", keepWork);
  document.addEventListener("visibilitychange", keepWork);
  addEventListener("beforeunload", (event) => {
    keepWork();
    if (wouldLoseWork()) event.preventDefault();
  });
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    stop("The editor has crashed. Reload the page to get your work back.");
    keepWork();
  });
}

/**
 * When Chromium emulates a phone, it reports an element's size in device pixels without the pixel ratio, and
 * the editor would draw all twice as large. Without that report, eframe works out the size itself.
 * @param {HTMLElement} canvas
 * @returns {Promise<void>}
 */
function dropWrongDeviceSize(canvas) {
  return new Promise((done) => {
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize: reported }]) => {
      if (reported && Math.abs(reported[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
      observer.disconnect();
      done();
    });
    observer.observe(canvas);
    // A tab in the background reports no size until it is shown.
    if (document.hidden) done();
  });
}

async function main() {
  const canvas = element("editor", HTMLCanvasElement);
  element("dismiss", HTMLElement).onclick = () => {
    element("warning", HTMLElement).hidden = true;
    canvas.focus();
  };
  const trial = document.createElement("canvas");
  if (!(trial.getContext("webgl2") ?? trial.getContext("webgl"))) {
    return stop("The editor needs WebGL, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or try another browser.");
  }
  // Not streamed, since that needs a server that knows the type of a .wasm file.
  const response = await fetch(new URL("editor_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const program = await WebAssembly.compile(await response.arrayBuffer());
  await Promise.all([init({ module_or_path: program }), dropWrongDeviceSize(canvas)]);
  workWith(program);
  await withLock("move", {}, moveOldStorage);
  followLink();
  await start(canvas);
  listen();
  void learnIfKept(navigator.storage?.persisted?.());
  element("cover", HTMLElement).hidden = true;
  canvas.focus();
}

main().catch((error) => stop(`The editor could not be loaded: ${error}`));
