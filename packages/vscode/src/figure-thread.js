/** @file The thread that draws blocks for `figures.js`. */

import { workerData } from "node:worker_threads";
import { folder } from "../../web/core/folder.js";
import { SyncCompiler } from "../../web/core/sync.js";

const { module, port, replies } = workerData;
const compiler = new SyncCompiler(module);

port.on("message", (/** @type {{root: string}} */ block) => {
  port.postMessage(compiler.call("block", { ...block, files: folder(block.root, ".") }));
  Atomics.add(replies, 0, 1);
  Atomics.notify(replies, 0);
});
