/** @file A worker with one question in hand at a time, in a browser or in Node. */

import { nodeModule } from "./modules.js";

export class Thread {
  #worker;
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void} | undefined} */
  #waiting;

  /** @param {string | URL} [script] In place of the package's own. */
  constructor(script) {
    const answer = (/** @type {unknown} */ data) => this.#settle()?.resolve(data);
    const fail = (/** @type {{message?: string}} */ { message = "its script did not load" }) =>
      this.#settle()?.reject(new Error(`scenec's worker failed: ${message}`));
    const threads = typeof Worker === "undefined" && nodeModule("node:worker_threads");
    if (threads) {
      // The flags that started the program, such as `--input-type`, are not for this script.
      this.#worker = new threads.Worker(script ?? besideThis(), { execArgv: [] });
      this.#worker.on("message", answer).on("error", fail);
    } else {
      this.#worker = webWorker(script);
      this.#worker.onmessage = (/** @type {MessageEvent} */ event) => answer(event.data);
      this.#worker.onerror = fail;
    }
  }

  /**
   * Gives the worker's answer, or nothing if it is stopped first.
   * @param {object} question
   * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
   */
  ask(question) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.ref?.();
      this.#worker.postMessage(question);
    });
  }

  stop() {
    this.#worker.terminate();
    this.#settle()?.resolve(undefined);
  }

  /** An idle worker does not keep Node running. */
  #settle() {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    this.#worker.unref?.();
    return waiting;
  }
}

/** The script's address in a form that bundlers leave alone. */
function besideThis() {
  const here = import.meta.url;
  return new URL("./worker-script.js", here);
}

/** @param {string | URL} [script] */
function webWorker(script) {
  const address = script ? new URL(script, location.href) : besideThis();
  if (address.protocol.startsWith("http") && address.origin !== location.origin) {
    // A worker's own script must be of the page's origin, but it may import from another.
    const stub = new Blob([`import ${JSON.stringify(address.href)};`], { type: "text/javascript" });
    return new Worker(URL.createObjectURL(stub), { type: "module" });
  }
  if (script) return new Worker(address, { type: "module" });
  // Bundlers know this expression, and bundle the script.
  return new Worker(new URL("./worker-script.js", import.meta.url), { type: "module" });
}
