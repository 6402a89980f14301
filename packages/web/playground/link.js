// A scene in the fragment of an address, which a browser never sends to a server:
// `#scene=TEXT&file.NAME=BYTES`, each compressed as zlib does and written in base64url.

import { fromBase64 } from "../viewer/dom.js";

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {{ text: string, files: Files }} Contents */

const FILE = "file.";
/** Unpacked. Anyone can write a link, and a short one could otherwise fill the memory. */
const [MOST_TEXT_BYTES, MOST_BYTES, MOST_FILES] = [256 << 10, 4 << 20, 100];
/** Firefox opens no address of more than a mebibyte. */
const MOST_CHARACTERS = 1_000_000;
/** A browser inflates all of a chunk at once, and one of this size gives a megabyte at most. */
const CHUNK_BYTES = 1024;

/**
 * @param {Contents} contents
 * @returns {Promise<string | null>} Nothing if it is too large for {@link readLink}.
 */
export async function writeLink({ text, files }) {
  const scene = new TextEncoder().encode(text);
  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, scene.length);
  if (scene.length > MOST_TEXT_BYTES || size > MOST_BYTES || files.size > MOST_FILES) return null;
  const parts = new URLSearchParams({ scene: await pack(scene) });
  for (const [name, bytes] of files) parts.set(FILE + name, await pack(bytes));
  const fragment = `#${parts}`;
  return fragment.length <= MOST_CHARACTERS ? fragment : null;
}

/**
 * @param {URLSearchParams} parts
 * @returns {Promise<Contents>}
 */
export async function readLink(parts) {
  const scene = await unpack(parts.get("scene") ?? "", MOST_TEXT_BYTES, "its text is");
  const named = [...parts].filter(([key]) => key.startsWith(FILE));
  if (named.length > MOST_FILES) throw new Error(`it has more than ${MOST_FILES} files`);
  /** @type {Files} */
  const files = new Map();
  let room = MOST_BYTES - scene.length;
  for (const [key, packed] of named) {
    const bytes = await unpack(packed, room, "its files are");
    files.set(key.slice(FILE.length), bytes);
    room -= bytes.length;
  }
  return { text: new TextDecoder().decode(scene), files };
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function pack(bytes) {
  const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const codes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(codes, (code) => String.fromCharCode(code)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed @param {number} room @param {string} subject */
async function unpack(packed, room, subject) {
  const chunks = [];
  let size = 0;
  try {
    const reader = inChunks(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")))
      .pipeThrough(new DecompressionStream("deflate"))
      .getReader();
    while (size <= room) {
      const { value } = await reader.read();
      if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
      chunks.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    throw new Error("it has been cut short or changed");
  }
  throw new Error(`${subject} larger than a link may hold`);
}

/**
 * Gives each chunk only when it is asked for.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {ReadableStream<BufferSource>}
 */
function inChunks(bytes) {
  let start = 0;
  return new ReadableStream({
    pull(stream) {
      if (start >= bytes.length) return stream.close();
      stream.enqueue(bytes.subarray(start, start + CHUNK_BYTES));
      start += CHUNK_BYTES;
    },
  });
}
