// What a viewer needs when its pictures come from the WebAssembly module.

/** @import { Reply } from "../core/types.js" */
/** @import { Answer } from "./viewer.js" */

/**
 * @param {Reply} reply To the call `turn`.
 * @returns {Answer}
 */
export function answerOf(reply) {
  if (reply.ok) return /** @type {Answer} */ (reply);
  return { error: reply.errors.map((it) => it.rendered).join("\n\n"), overshoot: reply.overshoot };
}

/** A worker drops its request for a newer one, so those that are all wanted must take turns. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  add(work) {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}
