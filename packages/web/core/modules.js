/** @file Finds and compiles the WebAssembly modules, and fetches fonts for the small one. */

import { ownFonts } from "./fonts.js";

/** @import {ModuleSource} from "./types.js" */

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * One of Node's modules, or nothing elsewhere. An `import` would trouble bundlers.
 * @param {string} name
 * @returns {any}
 */
export function nodeModule(name) {
  return /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);
}

/**
 * The package's own module. Bundlers know these two expressions, and copy the files.
 * @param {boolean} isFull Whether more than SVG is wanted.
 */
export function ownModule(isFull) {
  // Node reads it from a disk, where its size hardly matters.
  return isFull || nodeModule("node:fs")
    ? new URL("../scenec-full.wasm", import.meta.url)
    : new URL("../scenec.wasm", import.meta.url);
}

/**
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function loadModule(source) {
  if (isAddress(source)) return once(String(source), fetchModule);
  if (source instanceof WebAssembly.Module) return source;
  return WebAssembly.compile(/** @type {BufferSource} */ (source));
}

/**
 * A built-in font, or no bytes if there is none of that name.
 * @param {string} file
 * @param {ModuleSource} [module] One that was given by its address has `fonts/` beside it.
 */
export async function loadFont(file, module) {
  const own = ownFonts().get(file);
  if (!own) return new Uint8Array();
  const beside = isAddress(module) && String(module).replace(/[^/\\?]*(\?.*)?$/, `fonts/${file}$1`);
  return once(beside || String(own), async (address) => {
    const font = new Uint8Array(await (await request(address)).arrayBuffer());
    // Many servers answer for a missing file with a page.
    if (!["OTTO", "\0\x01\0\0"].includes(String.fromCharCode(...font.subarray(0, 4)))) {
      throw new Error("it is not a font");
    }
    return font;
  });
}

/**
 * @param {unknown} source
 * @returns {source is string | URL}
 */
function isAddress(source) {
  return typeof source === "string" || source instanceof URL;
}

/**
 * Each address is loaded once, unless that fails.
 * @template T
 * @param {string} address
 * @param {(address: string) => Promise<T>} load
 * @returns {Promise<T>}
 */
function once(address, load) {
  const loading = loaded.get(address) ?? load(address);
  loaded.set(address, loading);
  return loading.catch((cause) => {
    loaded.delete(address);
    throw new Error(`scenec cannot load ${address}: ${cause.message}`, { cause });
  });
}

/** @param {string} address */
async function fetchModule(address) {
  const response = await request(address);
  // Only a response of this type may be compiled as it arrives.
  return response.headers?.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(/** @type {Response} */ (response))
    : WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {string} address
 * @returns {Promise<{headers?: Headers, arrayBuffer: () => Promise<ArrayBuffer>}>}
 */
async function request(address) {
  const fs = nodeModule("node:fs/promises");
  if (fs && !/^(https?|data|blob):/.test(address)) {
    return {
      arrayBuffer: () => fs.readFile(address.startsWith("file:") ? new URL(address) : address),
    };
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}
