/** @file Compiles without promises, for hosts such as markdown-it. */

import { Exchange } from "./exchange.js";
import { Instance } from "./instance.js";

/** @import {Arguments, Content, FileList, Options, Result, SyncReader} from "./types.js" */

/** @typedef {Omit<Options, "files"> & {files?: FileList | SyncReader}} SyncOptions */

export class SyncCompiler {
  #instance;

  /** @param {WebAssembly.Module | BufferSource} module A module, or its bytes. */
  constructor(module) {
    const given = /** @type {unknown} */ (module);
    this.#instance = new Instance(
      given instanceof WebAssembly.Module
        ? given
        : new WebAssembly.Module(/** @type {BufferSource} */ (module)),
    );
  }

  /**
   * @param {Content} source
   * @param {SyncOptions} [options]
   */
  compile(source, options = {}) {
    return /** @type {Result} */ (this.call("compile", { ...options, source }));
  }

  /**
   * Makes any call of the module. These are for scenec's own tools, and may change.
   * @param {string} call
   * @param {Arguments} [args]
   */
  call(call, args = {}) {
    return new Exchange(args).runSync({ call }, (it) => this.#instance.sendSync(it, false));
  }
}
