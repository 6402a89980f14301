/** @file Runs the module, and replaces it whenever it may be unsound. */

import { encode } from "./message.js";

/** An instance's memory never shrinks, so one that has grown past this is given up if it can be. */
const MOST_IDLE_BYTES = 256 << 20;

/** @typedef {{memory: WebAssembly.Memory, call: (length: number) => number}} Exports */

export class Instance {
  #module;
  /** @type {Exports | undefined} */
  #exports;
  /** @type {Uint8Array | undefined} */
  #request;
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #reply;
  /** @type {Uint8Array | undefined} */
  #font;
  /**
   * For the small module, by the names of their files. One that does not exist is empty.
   * @type {Map<string, Uint8Array>}
   */
  fonts = new Map();

  // Addresses past 2 GiB arrive as negative numbers.
  #imports = {
    typst_env: {
      wasm_minimal_protocol_write_args_to_buffer: (/** @type {number} */ address) => {
        this.#memory().set(this.#request ?? [], address >>> 0);
      },
      wasm_minimal_protocol_send_result_to_host: (
        /** @type {number} */ address,
        /** @type {number} */ length,
      ) => {
        this.#reply = this.#copy(address, length);
      },
    },
    scenec: {
      font_length: (/** @type {number} */ address, /** @type {number} */ length) => {
        const font = new TextDecoder().decode(this.#copy(address, length));
        this.#font = this.fonts.get(font);
        if (this.#font) return this.#font.length;
        // The module cannot wait for a download, so it is stopped, to be asked again.
        this.#reply = encode({ font });
        throw new Error(`${font} is needed`);
      },
      write_font: (/** @type {number} */ address) => {
        this.#memory().set(this.#font ?? [], address >>> 0);
      },
    },
  };

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Uint8Array} request
   * @param {boolean} keepsScene Whether later requests will want what this one evaluates.
   */
  sendSync(request, keepsScene) {
    this.#exports ??= exportsOf(new WebAssembly.Instance(this.#module, this.#imports));
    const { call, memory } = this.#exports;
    this.#request = request;
    this.#reply = undefined;
    try {
      call(request.length);
      if (!keepsScene && memory.buffer.byteLength > MOST_IDLE_BYTES) this.#exports = undefined;
    } catch (trap) {
      this.#exports = undefined;
      // The module says why it is about to stop, if it knows.
      this.#reply ??= encode({ failure: `scenec was stopped: ${trap}` });
    }
    const reply = /** @type {Uint8Array<ArrayBuffer>} */ (this.#reply);
    this.#request = this.#reply = undefined;
    return reply;
  }

  /**
   * The same, for a browser's main thread, which may refuse to start a large module at once.
   * @param {Uint8Array} request
   * @param {boolean} keepsScene
   */
  async send(request, keepsScene) {
    if (!this.#exports) {
      const started = await WebAssembly.instantiate(this.#module, this.#imports);
      this.#exports ??= exportsOf(started);
    }
    return this.sendSync(request, keepsScene);
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  #copy(address, length) {
    return this.#memory().slice(address >>> 0, (address >>> 0) + (length >>> 0));
  }

  #memory() {
    return new Uint8Array(/** @type {Exports} */ (this.#exports).memory.buffer);
  }
}

/** @param {WebAssembly.Instance} instance */
function exportsOf(instance) {
  return /** @type {Exports} */ (instance.exports);
}
