/** @file The module's messages: the length of some JSON in four bytes, that JSON, then raw bytes. */

const PREFIX = 4;

/**
 * @param {object} fields
 * @param {Uint8Array[]} [parts]
 */
export function encode(fields, parts = []) {
  const json = new TextEncoder().encode(JSON.stringify(fields, portable));
  const all = [json, ...parts];
  const message = new Uint8Array(all.reduce((sum, part) => sum + part.length, PREFIX));
  new DataView(message.buffer).setUint32(0, json.length, true);
  let offset = PREFIX;
  for (const part of all) {
    message.set(part, offset);
    offset += part.length;
  }
  return message;
}

/**
 * @param {Uint8Array<ArrayBuffer>} message
 * @returns {{fields: Record<string, any>, bytes: Uint8Array<ArrayBuffer>}}
 */
export function decode(message) {
  const end = PREFIX + new DataView(message.buffer).getUint32(0, true);
  const json = new TextDecoder().decode(message.subarray(PREFIX, end));
  return { fields: JSON.parse(json), bytes: message.slice(end) };
}

/**
 * Half of a surrogate pair has no UTF-8, and JSON would pass off NaN as null.
 * @param {string} _key
 * @param {unknown} value
 */
function portable(_key, value) {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
  return value;
}
