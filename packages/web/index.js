/** @file Compiles scenes to figures, in Node and in browsers. */

import { Compiler } from "./core/compiler.js";

export { Compiler, Scene } from "./core/compiler.js";
export { SyncCompiler } from "./core/sync.js";
export { version } from "./core/version.js";

/** @typedef {import("./core/types.js").Content} Content */
/** @typedef {import("./core/types.js").Definition} Definition */
/** @typedef {import("./core/types.js").Diagnostic} Diagnostic */
/** @typedef {import("./core/types.js").Figure} Figure */
/** @typedef {import("./core/types.js").Options} Options */
/** @typedef {import("./core/types.js").OutputOptions} OutputOptions */
/** @typedef {import("./core/types.js").Reader} Reader */
/** @typedef {import("./core/types.js").Result} Result */
/** @typedef {import("./core/types.js").SceneOptions} SceneOptions */
/** @typedef {import("./core/types.js").Turn} Turn */

const shared = new Compiler();

/**
 * Draws a scene. A mistake in it is one of the result's `errors`, and is not thrown.
 * @param {Content} source
 * @param {Options} [options]
 */
export function compile(source, options) {
  return shared.compile(source, options);
}

/**
 * Runs a scene's statements and reads its files, so that it can be drawn many times.
 * @param {Content} source
 * @param {SceneOptions} [options]
 */
export function evaluate(source, options) {
  return shared.evaluate(source, options);
}
