/** @file Compiles in a worker, so that a slow scene neither freezes a page nor has to finish. */

import { Compiler } from "./core/compiler.js";
import { encode } from "./core/message.js";
import { Thread } from "./core/thread.js";

/** Each request, a scene's `draw` included, cancels the one before it. */
export class WorkerCompiler extends Compiler {
  #script;
  /** @type {{thread: Thread, module: WebAssembly.Module, ready: Promise<unknown>} | undefined} */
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
   * @param {import("./core/compiler.js").Needs} needs
   * @returns {import("./core/compiler.js").Send}
   */
  begin({ isFull, keepsScene }) {
    this.cancel();
    let isWanted = true;
    const abandoned = new Promise((resolve) => {
      this.#abandon = () => {
        isWanted = false;
        resolve(undefined);
      };
    });
    const attempt = async (/** @type {Uint8Array<ArrayBuffer>} */ request) => {
      const module = await this.module(isFull);
      if (!isWanted) return;
      const { thread, ready } = this.#start(module);
      try {
        await ready;
        if (!isWanted) return;
        this.#isBusy = true;
        const reply = await thread.ask({ request, keepsScene }, [request.buffer]);
        if (isWanted) this.#isBusy = false;
        return reply;
      } catch (error) {
        if (this.#worker?.thread === thread) this.#stop();
        throw error;
      }
    };
    return async (request) =>
      (await Promise.race([abandoned, attempt(request)])) ?? encode({ cancelled: true });
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    if (this.#worker?.module !== module) {
      this.#stop();
      const thread = new Thread(this.#script);
      this.#worker = { thread, module, ready: thread.ask({ module }) };
    }
    return this.#worker;
  }

  #stop() {
    this.#worker?.thread.stop();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
