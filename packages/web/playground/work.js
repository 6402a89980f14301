// Scenes kept in the browser. Text goes to `localStorage`, whose writes are done before a reload
// can begin, and files, which would not fit there, to IndexedDB.

/** @import { Contents } from "./link.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} revision Changes with each save, which is how one tab notices another.
 * @property {string} text
 * @property {string | null} title
 * @property {number} time
 * @property {[string, string][]} files Each name, with the key of its bytes. Copies of a scene
 *   share those, so a copy is whole as soon as its entry is written.
 */

const PREFIX = "scenec.scene.";
/** How long the files of an example or a link are kept, if nobody changes it. */
const UNCLAIMED_MS = 3_600_000;

/** The scene that a tab has open. It is not saved until it has been changed. */
export class Work {
  /** @type {string | null} */
  title = null;
  /** @type {Entry | null} As this tab last read or wrote it. */
  #entry = null;
  /** @type {WeakMap<Uint8Array, string>} */
  #keys = new WeakMap();
  /** @type {Map<string, Promise<unknown>>} The writing of each key. */
  #written = new Map();

  /** @param {Contents} contents */
  constructor({ text, files }) {
    this.text = text;
    this.files = files;
  }

  /** @param {string} id */
  static async load(id) {
    const entry = readEntry(id);
    if (!entry) return null;
    const work = new Work({ text: entry.text, files: new Map() });
    [work.title, work.#entry] = [entry.title, entry];
    for (const [name, key] of entry.files) {
      const { result: bytes } = await withFiles("readonly", (store) => store.get(key));
      if (!bytes) continue;
      work.files.set(name, bytes);
      work.#keys.set(bytes, key);
      work.#written.set(key, Promise.resolve());
    }
    return work;
  }

  get id() {
    return this.#entry?.id ?? null;
  }

  /** Whether another tab has since saved over it. */
  get isOvertaken() {
    const stored = this.#entry && readEntry(this.#entry.id);
    return stored !== null && stored.revision !== this.#entry?.revision;
  }

  /**
   * Saves the text at once, and the files by the time that it resolves. If another tab has changed
   * or deleted the scene, this one becomes a new scene, so neither loses anything.
   * @param {number} time
   */
  async save(time = Date.now()) {
    const known = this.#entry;
    const isOurs = known !== null && readEntry(known.id)?.revision === known.revision;
    /** @type {Entry} */
    const entry = {
      id: isOurs ? known.id : randomName(),
      revision: randomName(),
      text: this.text,
      title: this.title,
      time,
      files: [...this.files].map(([name, bytes]) => [name, this.#keyOf(bytes)]),
    };
    localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
    this.#entry = entry;
    // While no entry named them, they may have been swept away.
    if (!isOurs) this.#written.clear();
    await this.writeFiles();
    const dropped = keysOf(known).filter((key) => !keysOf(entry).includes(key));
    if (dropped.length > 0) await sweepFiles(dropped);
  }

  /** Saves this tab's version too, but leaves the other tab's as the latest. */
  saveAside() {
    return this.save(this.#entry?.time);
  }

  /** Done ahead of the first change, this lets no reload come between that and the files. */
  writeFiles() {
    const write = (/** @type {Uint8Array} */ bytes) => {
      const key = this.#keyOf(bytes);
      const writing =
        this.#written.get(key) ?? withFiles("readwrite", (store) => store.put(bytes, key));
      this.#written.set(key, writing);
      return writing.catch((error) => {
        this.#written.delete(key);
        throw error;
      });
    };
    return Promise.all([...this.files.values()].map(write));
  }

  /** A key begins with the time when it was made. @param {Uint8Array} bytes */
  #keyOf(bytes) {
    const key = this.#keys.get(bytes) ?? `${Date.now()} ${randomName()}`;
    this.#keys.set(bytes, key);
    return key;
  }
}

/** @returns {Entry[]} The latest first. */
export function savedScenes() {
  const ids = unlessRefused(() => Object.keys(localStorage)) ?? [];
  return ids
    .flatMap((key) => (key.startsWith(PREFIX) && readEntry(key.slice(PREFIX.length))) || [])
    .sort((one, other) => other.time - one.time);
}

/** @param {Entry} entry */
export function deleteScene(entry) {
  localStorage.removeItem(PREFIX + entry.id);
  return sweepFiles(keysOf(entry));
}

/**
 * Deletes the files that no scene has, if they are old or have just been given up.
 * @param {string[]} givenUp
 */
export function sweepFiles(givenUp = []) {
  return withFiles("readwrite", (store) => {
    const listing = store.getAllKeys();
    listing.onsuccess = () => {
      const claimed = new Set(savedScenes().flatMap(keysOf));
      for (const key of listing.result.map(String)) {
        const isOld = Number.parseInt(key, 10) < Date.now() - UNCLAIMED_MS;
        if (!claimed.has(key) && (isOld || givenUp.includes(key))) store.delete(key);
      }
    };
  });
}

/**
 * A browser that blocks cookies throws at any mention of its storage.
 * @template T
 * @param {() => T} use
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} id @returns {Entry | null} */
const readEntry = (id) => unlessRefused(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Entry | null} entry */
const keysOf = (entry) => entry?.files.map(([, key]) => key) ?? [];

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} use
 * @returns {Promise<T>} What `use` gave, once its requests are done.
 */
async function withFiles(mode, use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("scenec");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("files", mode);
  const given = use(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(given);
    transaction.onabort = () => reject(transaction.error);
  });
}
