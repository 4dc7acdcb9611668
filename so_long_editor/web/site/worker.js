// A Web Worker: the editor's own program, used only for its long work.

import { initSync, perform } from "./editor.js";

/** @param {MessageEvent<{ program: WebAssembly.Module, name: string, order: Uint8Array }>} message */
self.onmessage = ({ data: { program, name, order } }) => {
  initSync({ module: program });
  postMessage(perform(name, order));
};
