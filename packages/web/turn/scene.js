// A figure's scene in the worker, which the page's figures share. Nothing is fetched until the
// first picture is asked for.

import { version } from "../core/version.js";
import { fromBase64 } from "../viewer/dom.js";
import { answerOf, Queue } from "../viewer/module.js";
import { WorkerCompiler } from "../worker.js";

/** @import { Scene } from "../core/compiler.js" */
/** @import { Request } from "../viewer/viewer.js" */

/**
 * @typedef {object} Slider
 * @property {string} name
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {number} value The scene's own, which may lie between steps.
 * @property {string} unit What follows the number in a scene, such as `deg`.
 */
/**
 * @typedef {object} Settings What the host wrote into the page.
 * @property {string} version
 * @property {string} name
 * @property {string} source
 * @property {Record<string, string>} files In base64.
 * @property {Record<string, string>} [defines]
 * @property {boolean} turn
 * @property {string} alt
 * @property {Slider[]} sliders
 */

/** The version keeps a browser from pairing this script with older files from its cache. */
const besideThis = (/** @type {string} */ name) => new URL(`${name}?v=${version}`, import.meta.url);

const compiler = new WorkerCompiler({
  module: besideThis("scenec.wasm"),
  worker: besideThis("worker.js"),
});
const queue = new Queue();

export class LiveScene {
  #settings;
  /** @type {{ moved: string, scene: Scene } | undefined} */
  #evaluated;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /**
   * Throws if the module cannot be used.
   * @param {Request} request
   * @param {Record<string, string>} moved The value of each slider that has been moved.
   * @param {[number, number]} within The still's size.
   */
  draw(request, moved, within) {
    return queue.add(async () => {
      const scene = await this.#evaluate(moved);
      return answerOf(
        await scene.call("turn", { ...request, within, theme: "auto", inline: true }),
      );
    });
  }

  /** @param {Record<string, string>} moved */
  async #evaluate(moved) {
    const { name, source, files, defines, version: wanted } = this.#settings;
    if (wanted !== version) {
      const folder = new URL(".", import.meta.url);
      throw new Error(`it was drawn by scenec ${wanted}, but ${folder} holds scenec ${version}`);
    }
    if (this.#evaluated?.moved !== JSON.stringify(moved)) {
      const scene = await compiler.evaluate(source, {
        name,
        files: new Map(Object.entries(files).map(([path, text]) => [path, fromBase64(text)])),
        defines: { ...defines, ...moved },
      });
      this.#evaluated = { moved: JSON.stringify(moved), scene };
    }
    return this.#evaluated.scene;
  }
}
