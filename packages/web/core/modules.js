/** @file Finds and compiles the WebAssembly modules. */

/** @import {ModuleSource} from "./types.js" */

/** @type {Map<string, Promise<WebAssembly.Module>>} */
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
  return isFull
    ? new URL("../scenec-full.wasm", import.meta.url)
    : new URL("../scenec.wasm", import.meta.url);
}

/**
 * Each address is fetched once, unless that fails.
 * @param {ModuleSource} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function loadModule(source) {
  if (source instanceof WebAssembly.Module) return source;
  const given = /** @type {unknown} */ (source);
  if (typeof given !== "string" && !(given instanceof URL)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (given));
  }
  const address = String(given);
  const module = loaded.get(address) ?? fetchModule(address);
  loaded.set(address, module);
  return module.catch((cause) => {
    loaded.delete(address);
    throw new Error(`cannot load scenec's module from ${address}: ${cause.message}`, { cause });
  });
}

/** @param {string} address */
async function fetchModule(address) {
  const fs = nodeModule("node:fs/promises");
  if (fs && !/^(https?|data|blob):/.test(address)) {
    const file = address.startsWith("file:") ? new URL(address) : address;
    return WebAssembly.compile(await fs.readFile(file));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Only a response of this type may be compiled as it arrives.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
