// Scenes kept in the browser. Text goes to `localStorage`, whose writes are done before a reload
// can begin, and files, which would not fit there, to IndexedDB.

/** @import { Contents, Files } from "./link.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} revision Changes with each save, which is how one tab notices another.
 * @property {string} text
 * @property {string | null} title
 * @property {number} time
 * @property {boolean} hasFiles
 */

const PREFIX = "scenec.scene.";

/** The scene that a tab has open. It is not kept until it has been changed. */
export class Work {
  /** @type {string | null} */
  title = null;
  /** @type {Entry | null} As this tab last read or wrote it. */
  #entry = null;
  /** @type {Files} Those that are kept under the entry. */
  #keptFiles = new Map();

  /** @param {Contents} contents */
  constructor({ text, files }) {
    this.text = text;
    this.files = files;
  }

  /** @param {string} id */
  static async load(id) {
    const entry = readEntry(id);
    if (!entry) return null;
    const work = new Work({ ...entry, files: entry.hasFiles ? await readFiles(id) : new Map() });
    [work.title, work.#entry, work.#keptFiles] = [entry.title, entry, new Map(work.files)];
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
   * Keeps the text at once, and the files by the time that it resolves. If another tab has changed
   * or deleted the scene, this one becomes a new scene, so neither loses anything.
   * @param {number} time
   */
  async save(time = Date.now()) {
    const { text, title, files } = this;
    const known = this.#entry;
    const isOurs = known !== null && readEntry(known.id)?.revision === known.revision;
    const id = isOurs ? known.id : randomName();
    const entry = { id, revision: randomName(), text, title, time, hasFiles: files.size > 0 };
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
    const kept = isOurs ? this.#keptFiles : new Map();
    [this.#entry, this.#keptFiles] = [entry, new Map(files)];

    const names = [...new Set([...kept.keys(), ...files.keys()])];
    const changed = names.filter((name) => kept.get(name) !== files.get(name));
    if (changed.length === 0) return;
    try {
      await withFiles("readwrite", (store) => {
        for (const name of changed) {
          if (files.has(name)) store.put({ id, name, bytes: files.get(name) });
          else store.delete([id, name]);
        }
      });
    } catch (error) {
      // So that the next save tries them again.
      this.#keptFiles = kept;
      throw error;
    }
  }

  /** Keeps this tab's version too, but leaves the other tab's as the latest. */
  saveAside() {
    return this.save(this.#entry?.time);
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
export async function deleteScene({ id, hasFiles }) {
  localStorage.removeItem(PREFIX + id);
  if (hasFiles) await withFiles("readwrite", (store) => store.delete(filesOf(id)));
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

/** Every string sorts before an array. @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {string} id @returns {Promise<Files>} */
async function readFiles(id) {
  const { result } = await withFiles("readonly", (store) => store.getAll(filesOf(id)));
  return new Map(result.map(({ name, bytes }) => [name, bytes]));
}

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
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("files", { keyPath: ["id", "name"] });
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
