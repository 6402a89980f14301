// What the module knows of a scene's text. It has a worker to itself, so that it answers while a
// slow figure is being drawn.

import { Queue } from "../viewer/module.js";
import { WorkerCompiler } from "../worker.js";

/** @import { Arguments } from "../core/types.js" */
/** @import { Contents } from "./link.js" */

/** What messages call the scene. */
export const SCENE_NAME = "figure.scene";

export const newCompiler = () =>
  new WorkerCompiler({
    module: new URL("scenec-full.wasm", import.meta.url),
    worker: new URL("worker.js", import.meta.url),
  });

/** A dropped file has no folder, so it stands for any of its name. @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * Only the files that the scene asks for are copied to the worker.
 * @param {Contents["files"]} files
 */
export const withFiles = (files) => ({
  name: SCENE_NAME,
  files: (/** @type {string} */ path) => files.get(nameOf(path)),
});

const [compiler, queue] = [newCompiler(), new Queue()];

/**
 * Offsets are JavaScript's own, both ways. The figure says so if the module does not load, so
 * here that only gives nothing.
 * @param {"highlight" | "complete" | "hover" | "set_view" | "format" | "use_file"} call
 * @param {Arguments} args
 */
export const ask = (call, args) => queue.add(() => compiler.call(call, args)).catch(() => null);
