/** @file Runs in a worker. Its first message is the module, and each later one is a request. */

import { Instance } from "./instance.js";

const scope = /** @type {any} */ (globalThis);
const port = scope.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? scope;

/** @type {Instance} */
let instance;

port.onmessage = (
  /** @type {MessageEvent} */ { data: { module, request, keepsScene, fonts = [] } },
) => {
  if (module) instance = new Instance(module);
  for (const [file, bytes] of fonts) instance.fonts.set(file, bytes);
  const reply = request && instance.sendSync(request, keepsScene);
  port.postMessage(reply, reply ? [reply.buffer] : []);
};
