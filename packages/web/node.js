/** @file What only Node can do: read a folder, and load the module without waiting. */

import { readFileSync } from "node:fs";
import { ownModule } from "./core/modules.js";
import { SyncCompiler } from "./core/sync.js";

export { folder } from "./core/folder.js";

/** @type {SyncCompiler | undefined} */
let shared;

/** The compiler of the package's own module, which is loaded on first use. */
export function syncCompiler() {
  shared ??= new SyncCompiler(readFileSync(ownModule(true)));
  return shared;
}

/**
 * As `compile`, but it returns the result itself.
 * @param {import("./core/types.js").Content} source
 * @param {import("./core/sync.js").SyncOptions} [options]
 */
export function compileSync(source, options) {
  return syncCompiler().compile(source, options);
}
