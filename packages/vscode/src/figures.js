/**
 * @file Draws a page's blocks on another thread, and remembers them.
 *
 * markdown-it cannot await, and runs on the thread that every extension shares, at each keystroke.
 * So a rendering waits only briefly for its figures, and is done again when the slow ones are ready.
 */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

/** @typedef {{page: string, line: number, files?: unknown}} Block The arguments of the call `block`. */
/** @typedef {{html?: string, errors: {rendered: string}[], read: string[]}} Reply */

/** Enough for most figures, and too short to be felt while typing. */
const PATIENCE_MS = 200;
/** Each new rendering reloads the preview, so figures that finish together share one. */
const REFRESH_MS = 300;
const MOST_KEPT = 500;
/** @type {Reply} */
const UNFINISHED = {
  html: '<p class="scene-unfinished"><em>Drawing…</em></p>',
  errors: [],
  read: [],
};

export class Figures {
  #start;
  #refresh;
  /** @type {Map<string, {reply: Reply, line: number, stamps: string}>} The last to be used is last. */
  #kept = new Map();
  /** @type {Map<string, Block>} In the order that the thread has them. */
  #pending = new Map();
  /** @type {{deadline: number, asked: Set<string>} | undefined} */
  #rendering;
  /** @type {ReturnType<typeof startThread> | undefined} */
  #thread;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /**
   * @param {string} script The thread's.
   * @param {WebAssembly.Module} module
   * @param {() => void} refresh Renders the pages again.
   */
  constructor(script, module, refresh) {
    this.#start = () => startThread(script, module, (reply) => this.#takeLate(reply));
    this.#refresh = refresh;
  }

  dispose() {
    this.#thread?.stop();
    this.#thread = undefined;
  }

  /** @param {string} path */
  haveRead(path) {
    return [...this.#kept.values()].some(({ reply }) =>
      reply.read.some((it) => resolve(it) === path),
    );
  }

  /**
   * @param {Block} given
   * @returns {Reply}
   */
  draw({ files: _, ...block }) {
    const key = JSON.stringify({ ...block, line: 0 });
    if (!this.#rendering) setImmediate(() => this.#dropStale(block.page));
    this.#rendering ??= { deadline: Date.now() + PATIENCE_MS, asked: new Set() };
    this.#rendering.asked.add(key);
    const known = this.#recall(key, block);
    if (known || this.#pending.has(key)) return known ?? UNFINISHED;

    const isNext = this.#pending.size === 0;
    const thread = this.#send(key, block);
    const reply = isNext ? thread.waitUntil(this.#rendering.deadline) : undefined;
    if (reply) this.#take(reply);
    return reply ?? UNFINISHED;
  }

  /**
   * @param {string} key
   * @param {Block} block
   */
  #recall(key, block) {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    if (!kept || kept.stamps !== stamps(kept.reply)) return undefined;
    // Only an error names its line.
    if (kept.reply.errors.length && kept.line !== block.line) return undefined;
    this.#kept.set(key, kept);
    return kept.reply;
  }

  /**
   * @param {string} key
   * @param {Block} block
   */
  #send(key, block) {
    this.#thread ??= this.#start();
    this.#pending.set(key, block);
    this.#thread.send(block);
    return this.#thread;
  }

  /** @param {Reply} reply To the first of the pending blocks. */
  #take(reply) {
    const [[key, { line }]] = this.#pending;
    this.#pending.delete(key);
    this.#kept.set(key, { reply, line, stamps: stamps(reply) });
  }

  /** @param {Reply | Error} late An error means that the thread has died. */
  #takeLate(late) {
    const hasDied = late instanceof Error;
    if (this.#pending.size)
      this.#take(hasDied ? { errors: [{ rendered: `${late}` }], read: [] } : late);
    if (hasDied) this.#restart([...this.#pending]);
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#refresh();
    }, REFRESH_MS);
  }

  /**
   * After a rendering, stops work on the blocks that its page no longer has.
   * @param {string} page
   */
  #dropStale(page) {
    const asked = this.#rendering?.asked ?? new Set();
    this.#rendering = undefined;
    const wanted = [...this.#pending].filter(
      ([key, block]) => block.page !== page || asked.has(key),
    );
    if (wanted.length < this.#pending.size) this.#restart(wanted);
    const excess = this.#kept.size - Math.max(MOST_KEPT, asked.size);
    for (const key of [...this.#kept.keys()].slice(0, Math.max(0, excess))) this.#kept.delete(key);
  }

  /** @param {[string, Block][]} wanted */
  #restart(wanted) {
    this.dispose();
    this.#pending.clear();
    for (const [key, block] of wanted) this.#send(key, block);
  }
}

/**
 * @param {string} script
 * @param {WebAssembly.Module} module
 * @param {(late: Reply | Error) => void} onLate Takes the replies that nobody waited for.
 */
function startThread(script, module, onLate) {
  const { port1: port, port2 } = new MessageChannel();
  const replies = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const workerData = { module, port: port2, replies };
  const worker = new Worker(script, { workerData, transferList: [port2] });
  port.on("message", onLate);
  worker.on("error", onLate);
  let sent = 0;
  return {
    /** @param {Block} block */
    send(block) {
      sent += 1;
      port.postMessage(block);
    },
    /**
     * The reply to the one block that is pending.
     * @param {number} deadline
     * @returns {Reply | undefined}
     */
    waitUntil(deadline) {
      Atomics.wait(replies, 0, sent - 1, Math.max(0, deadline - Date.now()));
      return receiveMessageOnPort(port)?.message;
    },
    stop() {
      port.off("message", onLate).close();
      worker.off("error", onLate).on("error", () => {});
      worker.terminate();
    },
  };
}

/**
 * Changes when a file that the figure read does.
 * @param {Reply} reply
 */
function stamps({ read }) {
  const stamp = (/** @type {string} */ path) => {
    try {
      return statSync(path).ctimeMs;
    } catch {
      return "absent";
    }
  };
  return read.map(stamp).join();
}
