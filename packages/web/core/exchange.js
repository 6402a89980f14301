/** @file One call of the module, which is repeated until it has every file that it asks for. */

import { decode, encode } from "./message.js";
import { version } from "./version.js";

/** @import {Arguments, Content, Diagnostic, FileList, Reader, Reply} from "./types.js" */

/** @typedef {{path: string, bytes?: Uint8Array, error?: string, too_large?: true}} Supplied */

/** The `code` of the error that a reader throws for a file past the limit. */
export const TOO_LARGE = "ERR_FS_FILE_TOO_LARGE";

export class Exchange {
  #fields;
  #source;
  /** @type {Reader | undefined} */
  #reader;
  /** @type {Supplied[] | undefined} */
  #files;

  /** @param {Arguments} args */
  constructor({ files, source, ...fields }) {
    const isBytes = isContent(source) && typeof source !== "string";
    this.#source = isBytes ? bytesOf(source) : undefined;
    this.#fields = { ...fields, source: isBytes ? undefined : source };
    this.#reader = typeof files === "function" ? files : undefined;
    this.#files = typeof files === "function" ? [] : files ? listed(files) : undefined;
  }

  /** Takes copies of all that was given, so that the caller may change it. */
  detach() {
    this.#fields = /** @type {any} */ (decode(encode(this.#fields)).fields);
    this.#source &&= new Uint8Array(this.#source);
    for (const file of this.#files ?? []) file.bytes &&= new Uint8Array(file.bytes);
  }

  /** @param {object} fields The call's name, and whatever else it adds. */
  request(fields) {
    const parts = [this.#source, ...(this.#files ?? []).map((file) => file.bytes)];
    const files = this.#files?.map(({ bytes, ...file }) => ({ ...file, length: bytes?.length }));
    const given = { files, more_files: !!this.#reader, source_length: this.#source?.length };
    return encode(
      { ...this.#fields, ...fields, ...given, version },
      parts.filter((part) => part !== undefined),
    );
  }

  /**
   * @param {object} fields
   * @param {(request: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>} send
   */
  runSync(fields, send) {
    for (;;) {
      const { missing, ...reply } = replyOf(send(this.request(fields)));
      if (reply.font) return replyOf(encode({ failure: "labels need scenec-full.wasm here" }));
      if (!missing?.length) return /** @type {Reply} */ (reply);
      for (const { path, limit } of missing) {
        try {
          this.#files?.push(supplied(path, limit, this.#reader?.(path, limit)));
        } catch (error) {
          this.#files?.push(refused(path, error));
        }
      }
    }
  }

  /**
   * @param {object} fields
   * @param {(request: Uint8Array<ArrayBuffer>) => Promise<Reply>} send
   */
  async run(fields, send) {
    const fetch = async (/** @type {{path: string, limit: number}} */ { path, limit }) => {
      try {
        this.#files?.push(supplied(path, limit, await this.#reader?.(path, limit)));
      } catch (error) {
        this.#files?.push(refused(path, error));
      }
    };
    for (;;) {
      const { missing, ...reply } = await send(this.request(fields));
      if (!missing?.length) return /** @type {Reply} */ (reply);
      await Promise.all(missing.map(fetch));
    }
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} message
 * @returns {Reply}
 */
export function replyOf(message) {
  const { fields, bytes } = decode(message);
  const { failure, ...own } = fields;
  const errors = failure === undefined ? (own.errors ?? []) : [placeless(failure)];
  const svg = own.format === "svg" ? { svg: new TextDecoder().decode(bytes) } : {};
  const ok = errors.length === 0 && !own.cancelled;
  return { ok, warnings: [], read: [], ...own, ...svg, ...(bytes.length ? { bytes } : {}), errors };
}

/**
 * @param {string} message
 * @returns {Diagnostic}
 */
function placeless(message) {
  const place = { file: null, line: null, column: null, end_line: null, end_column: null };
  const rendered = `error: ${message}`;
  return { severity: "error", message, ...place, hints: [], trace: [], rendered };
}

/** @param {FileList} files */
function listed(files) {
  const entries = files instanceof Map ? [...files] : Object.entries(files);
  return entries.map(([path, content]) => supplied(path, 2 ** 31, content));
}

/**
 * @param {string} path
 * @param {number} limit
 * @param {unknown} content
 * @returns {Supplied}
 */
function supplied(path, limit, content) {
  if (content == null) return { path, error: "there is no such file" };
  if (!isContent(content)) return { path, error: "it was given as neither a string nor bytes" };
  const bytes = bytesOf(content);
  return bytes.length > limit ? { path, too_large: true } : { path, bytes };
}

/**
 * @param {string} path
 * @param {any} error
 * @returns {Supplied}
 */
function refused(path, error) {
  if (error?.code === TOO_LARGE) return { path, too_large: true };
  if (error?.code === "ENOENT") return supplied(path, 0, undefined);
  return { path, error: String(error?.message ?? error) };
}

/**
 * Test runners make buffers in another realm, where `instanceof` fails.
 * @param {unknown} value
 * @returns {value is Content}
 */
function isContent(value) {
  const isBuffer = Object.prototype.toString.call(value) === "[object ArrayBuffer]";
  return typeof value === "string" || ArrayBuffer.isView(value) || isBuffer;
}

/**
 * @param {Content} content
 * @returns {Uint8Array}
 */
function bytesOf(content) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (!ArrayBuffer.isView(content)) return new Uint8Array(content);
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}
