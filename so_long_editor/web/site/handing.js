// Hands the editor the files that are dropped, pasted or picked.

import { isProjectFile, receiveFiles } from "./editor.js";
import { warn } from "./notices.js";

const MAX_MEBIBYTES = 64;
const MAX_ENTRIES = 20_000;

/** A file, with its path from the folder that was handed over. @typedef {[string, File]} Found */

/** @param {Found[]} found @param {boolean} isPicked Whether they come from the picker, and not from a drop or a paste. */
async function handOver(found, isPicked) {
  const files = found.map(([, file]) => file);
  if (files.length === 0) return warn("Not opened: the folder holds no map, sprite or so_long.toml.");
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MEBIBYTES << 20) {
    return warn(`Not opened: the page takes ${MAX_MEBIBYTES} MiB of files at a time.`);
  }
  const contents = new Uint8Array(await new Blob(files).arrayBuffer());
  receiveFiles(found.map(([path]) => path), Uint32Array.from(files, (file) => file.size), contents, isPicked);
}

/** @param {FileSystemDirectoryEntry} top @returns {Promise<Found[]>} */
async function filesBelow(top) {
  /** @type {Found[]} */
  const found = [];
  const readers = [top.createReader()];
  let entriesSeen = 0;
  for (const reader of readers) {
    // A folder comes in batches, and ends with an empty one.
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (entries.length > 0) readers.push(reader);
    entriesSeen += entries.length;
    if (entriesSeen > MAX_ENTRIES) throw new Error(`the folder has over ${MAX_ENTRIES} files`);
    for (const entry of entries) {
      const path = entry.fullPath.slice(1);
      if (entry.isDirectory && !entry.name.startsWith(".")) {
        readers.push(/** @type {FileSystemDirectoryEntry} */ (entry).createReader());
      } else if (entry.isFile && isProjectFile(path)) {
        found.push([path, await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail))]);
      }
    }
  }
  return found;
}

/** @param {unknown} error */
function refuse(error) {
  warn(`Not opened: ${error instanceof Error ? error.message : error}`);
}

/** @param {Event} event A drop or a paste. @param {DataTransfer | null} data */
export function takeTransfer(event, data) {
  // The items can only be read during the event.
  const reading = [...(data?.items ?? [])].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesBelow(/** @type {FileSystemDirectoryEntry} */ (entry));
    return /** @type {Found[]} */ (file ? [[file.name, file]] : []);
  });
  if (reading.length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  Promise.all(reading).then((found) => handOver(found.flat(), false)).catch(refuse);
}

/** @param {HTMLInputElement} picker */
export function takePicked(picker) {
  if (!picker.files?.length) return;
  const files = [...picker.files].filter((file) => !file.webkitRelativePath || isProjectFile(file.webkitRelativePath));
  handOver(files.map((file) => [file.webkitRelativePath || file.name, file]), true).catch(refuse);
}
