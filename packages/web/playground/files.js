// Files on their way in, dropped or picked, and on their way out.

import { element } from "../viewer/dom.js";
import { newCompiler, withFiles } from "./language.js";
import { make, warn } from "./parts.js";

/** @import { Theme } from "../viewer/pane.js" */
/** @import { Contents, Files } from "./link.js" */

/** Each edit copies a file to the worker and reads it there again. */
const MOST_MEBIBYTES = 128;
/** Sharp on the usual screen. */
const PNG_ZOOM = 2;
/** Nothing says when a browser has finished with a download's address. */
const DOWNLOAD_MS = 60_000;

/** @param {(files: Files) => void} receive */
export function followFiles(receive) {
  const picker = /** @type {HTMLInputElement} */ (element("picker"));
  element("add-files").onclick = () => picker.click();
  picker.onchange = async () => {
    const picked = [...(picker.files ?? [])];
    // So that the same file can be picked again once it has changed.
    picker.value = "";
    receive(await read(picked));
  };

  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const invite = (/** @type {boolean} */ is) => document.body.classList.toggle("dropping", is);
  document.ondragover = (event) => {
    if (invite(hasFiles(event) ?? false)) event.preventDefault();
  };
  document.ondragleave = (event) => event.relatedTarget ?? invite(false);
  document.ondrop = async (event) => {
    invite(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    receive(await read([...(event.dataTransfer?.files ?? [])]));
  };
}

/** @param {File[]} given */
async function read(given) {
  /** @type {Files} */
  const files = new Map();
  const refusals = [];
  for (const file of given) {
    if (file.size > MOST_MEBIBYTES << 20) {
      refusals.push(`${file.name} is past the playground's limit of ${MOST_MEBIBYTES} MiB.`);
      continue;
    }
    try {
      files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch {
      refusals.push(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
    }
  }
  if (refusals.length) warn(refusals.join(" "));
  return files;
}

/**
 * @param {Uint8Array} bytes A scene's.
 * @returns {string | null} Nothing if they are not text.
 */
export function textOf(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** @param {Files} files @param {(name: string) => void} remove */
export function listFiles(files, remove) {
  const chip = (/** @type {string} */ name) => {
    const onclick = () => {
      remove(name);
      element("add-files").focus();
    };
    const button = make("button", { ariaLabel: `Remove ${name}`, onclick }, "×");
    return make("li", {}, make("span", {}, name), button);
  };
  element("files").replaceChildren(...[...files.keys()].map(chip));
}

/**
 * Compiles the text anew, so the file is what the command would write and never a draft.
 * @param {Contents & { title: string | null }} work
 * @param {"svg" | "png" | "pdf" | "scene"} format
 * @param {Theme} theme
 */
export async function download({ text, files, title }, format, theme) {
  const words = title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["figure"];
  const name = `${words.join("-").slice(0, 60)}.${format}`;
  if (format === "scene") return save(name, text);
  const compiler = newCompiler();
  const zoom = format === "png" ? PNG_ZOOM : 1;
  const result = await compiler
    .compile(text, { ...withFiles(files), format, theme, zoom })
    .finally(() => compiler.close());
  if (!result.ok) throw new Error(result.errors[0].message);
  save(name, result.bytes);
}

/** @param {string} name @param {BlobPart} content */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
