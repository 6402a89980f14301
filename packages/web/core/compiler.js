/** @file Compiles scenes on the calling thread, and draws them again from other views. */

import { Exchange, replyOf } from "./exchange.js";
import { Instance } from "./instance.js";
import { encode } from "./message.js";
import { loadFont, loadModule, ownModule } from "./modules.js";
import { version } from "./version.js";

/** @import {Arguments, Content, ModuleSource, Options, OutputOptions} from "./types.js" */
/** @import {Reply, Result, SceneOptions} from "./types.js" */

/**
 * @typedef {(request: Uint8Array, fonts: Map<string, Uint8Array>) =>
 *   Promise<Uint8Array<ArrayBuffer>>} Send
 */

/** @typedef {{isFull: boolean, keepsScene: boolean}} Needs */

let scenes = 0;

export class Compiler {
  #given;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  #usesFull = false;
  /** @type {WeakMap<WebAssembly.Module, Instance>} */
  #instances = new WeakMap();
  /** @type {Map<string, Uint8Array>} */
  #fonts = new Map();

  /**
   * @param {object} [options]
   * @param {ModuleSource} [options.module] In place of the package's own two.
   */
  constructor({ module } = {}) {
    this.#given = module;
  }

  /**
   * Draws a scene. A mistake in it is one of the result's `errors`, and is not thrown.
   * @param {Content} source
   * @param {Options} [options]
   */
  async compile(source, options = {}) {
    const exchange = new Exchange({ ...options, source });
    const needs = { isFull: needsFull(options), keepsScene: false };
    const reply = await this.#request(needs, (send) => exchange.run({ call: "compile" }, send));
    return /** @type {Result} */ (reply);
  }

  /**
   * Runs a scene's statements and reads its files, so that it can be drawn many times.
   * @param {Content} source
   * @param {SceneOptions} [options]
   */
  async evaluate(source, options = {}) {
    const exchange = new Exchange({ ...options, source });
    const scene = ++scenes;
    exchange.detach();
    const outcome = await this.#request({ isFull: false, keepsScene: true }, (send) =>
      exchange.run({ call: "evaluate", scene }, send),
    );
    exchange.detach();
    return new Scene(outcome, async (call, args) => {
      if (!outcome.ok) return outcome;
      return this.#request({ isFull: needsFull(args), keepsScene: true }, async (send) => {
        const fields = { ...args, call, scene };
        const reply = await send(encode({ ...fields, version }));
        return reply.forgotten ? exchange.run(fields, send) : { ...reply, read: outcome.read };
      });
    });
  }

  /**
   * Makes any call of the module. These are for scenec's own tools, and may change.
   * @param {string} call
   * @param {Arguments} [args]
   */
  async call(call, args = {}) {
    const exchange = new Exchange(args);
    return this.#request({ isFull: true, keepsScene: false }, (send) =>
      exchange.run({ call }, send),
    );
  }

  /**
   * Each message that `work` sends is repeated until the module has the fonts for it.
   * @param {Needs} needs
   * @param {(send: (message: Uint8Array) => Promise<Reply>) => Promise<Reply>} work
   */
  #request(needs, work) {
    return this.run(needs, (send) =>
      work(async (message) => {
        for (;;) {
          const reply = replyOf(await send(message, this.#fonts));
          if (!reply.font) return reply;
          this.#fonts.set(reply.font, await loadFont(reply.font, this.#given));
        }
      }),
    );
  }

  /**
   * Gives one request, which may send several messages, a way to the module.
   * @protected
   * @param {Needs} needs
   * @param {(send: Send) => Promise<Reply>} work
   */
  run({ isFull, keepsScene }, work) {
    return work(async (request, fonts) => {
      const module = await this.module(isFull);
      const instance = this.#instances.get(module) ?? new Instance(module);
      this.#instances.set(module, instance);
      instance.fonts = fonts;
      return instance.send(request, keepsScene);
    });
  }

  /**
   * Once the full module has been loaded, it serves for SVG too.
   * @protected
   * @param {boolean} isFull
   */
  async module(isFull) {
    if (this.#given === undefined) {
      const module = await loadModule(ownModule(isFull || this.#usesFull));
      this.#usesFull ||= isFull;
      return module;
    }
    this.#module ??= loadModule(this.#given);
    return this.#module.catch((error) => {
      this.#module = undefined;
      throw error;
    });
  }
}

/** A scene whose statements have been run. It needs no freeing. */
export class Scene {
  #call;

  /**
   * @param {Reply} outcome
   * @param {(call: string, args: Record<string, unknown>) => Promise<Reply>} call
   */
  constructor({ ok, errors, warnings, read, cancelled }, call) {
    /** Whether it can be drawn. If not, drawing gives its errors again. */
    this.ok = ok;
    this.errors = errors;
    this.warnings = warnings;
    /** The paths that it asked for, found or not. */
    this.read = read;
    this.cancelled = cancelled;
    this.#call = call;
  }

  /**
   * Draws the scene from its own view, or from `view`, a statement that uses none of its names.
   * @param {OutputOptions & {view?: string}} [options]
   */
  async draw({ view, ...options } = {}) {
    return /** @type {Result} */ (await this.#call("draw", { ...options, from: view }));
  }

  /**
   * Draws the scene as if it had been dragged from its own view.
   * @param {OutputOptions & import("./types.js").Turn} options
   */
  async turn(options) {
    return /** @type {Result} */ (await this.#call("draw", options));
  }

  /**
   * Makes any call of the module on this scene. These are for scenec's own tools, and may change.
   * @param {string} call
   * @param {Record<string, unknown>} [args]
   */
  call(call, args = {}) {
    return this.#call(call, args);
  }
}

/** @param {{format?: unknown}} options */
function needsFull({ format }) {
  return format != null && format !== "svg";
}
