/** @file Compiles in a worker, so that a slow scene neither freezes a page nor has to finish. */

import { Compiler } from "./core/compiler.js";
import { replyOf } from "./core/exchange.js";
import { encode } from "./core/message.js";
import { Thread } from "./core/thread.js";

/** @import {Needs, Send} from "./core/compiler.js" */
/** @import {Reply} from "./core/types.js" */

const CANCELLED = encode({ cancelled: true });

/** Each request, a scene's `draw` included, cancels the one before it. */
export class WorkerCompiler extends Compiler {
  #script;
  /** @type {{thread: Thread, module: WebAssembly.Module, ready: Promise<unknown>, fonts: number} | undefined} */
  #worker;
  #isBusy = false;
  /** Cancels the latest request. */
  #abandon = () => {};

  /**
   * @param {object} [options]
   * @param {import("./core/types.js").ModuleSource} [options.module] In place of the package's own.
   * @param {string | URL} [options.worker] The worker's script, in place of the package's own.
   */
  constructor({ module, worker } = {}) {
    super({ module });
    this.#script = worker;
  }

  /** Ends the request in hand, whose result is then `cancelled`. */
  cancel() {
    this.#abandon();
    // Nothing but its end interrupts a worker. The next one starts from the compiled module.
    if (this.#isBusy) this.#stop();
  }

  /** Cancels, and ends the worker. A later request starts another. */
  close() {
    this.#abandon();
    this.#stop();
  }

  /**
   * @protected
   * @override
   * @param {Needs} needs
   * @param {(send: Send) => Promise<Reply>} work
   * @returns {Promise<Reply>}
   */
  run({ isFull, keepsScene }, work) {
    this.cancel();
    let isWanted = true;
    /** @type {(...args: Parameters<Send>) => ReturnType<Thread["ask"]>} */
    const attempt = async (request, allFonts) => {
      const module = await this.module(isFull);
      if (!isWanted) return;
      const worker = this.#start(module);
      try {
        await worker.ready;
        if (!isWanted) return;
        this.#isBusy = true;
        const fonts = [...allFonts].slice(worker.fonts);
        worker.fonts = allFonts.size;
        const reply = await worker.thread.ask({ request, keepsScene, fonts });
        if (isWanted) this.#isBusy = false;
        return reply;
      } catch (error) {
        if (this.#worker === worker) this.#stop();
        throw error;
      }
    };
    return new Promise((resolve, reject) => {
      // The request may be waiting for a download, which the caller need not.
      this.#abandon = () => {
        isWanted = false;
        resolve(replyOf(CANCELLED));
      };
      work(async (...args) => (await attempt(...args)) ?? CANCELLED).then(resolve, reject);
    });
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    if (this.#worker?.module !== module) {
      this.#stop();
      const thread = new Thread(this.#script);
      this.#worker = { thread, module, ready: thread.ask({ module }), fonts: 0 };
    }
    return this.#worker;
  }

  #stop() {
    this.#worker?.thread.stop();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
