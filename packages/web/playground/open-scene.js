// The scene that is open: its text, its files and its figure, saved at every change.

import { element, messageOf } from "../viewer/dom.js";
import { Editor } from "./editor.js";
import { Figure } from "./figure.js";
import { listFiles, textOf } from "./files.js";
import { ask } from "./language.js";
import { tell, warn } from "./parts.js";
import { Work } from "./work.js";

/** @import { Files } from "./link.js" */

export class OpenScene {
  work = new Work({ text: "", files: new Map() });
  /** Whether the browser refused the last save. */
  isUnsaved = false;
  editor = new Editor(element("editor"), {
    files: () => this.work.files,
    changed: (isTurn) => {
      this.work.text = this.editor.text;
      this.#save();
      if (!isTurn) this.figure.update(this.work);
    },
  });
  figure = new Figure(this.editor, (title) => {
    document.title = `${title ? `${title} · ` : ""}scenec playground`;
    if (title === this.work.title) return;
    this.work.title = title;
    if (this.work.id) this.#save();
  });

  /**
   * @param {Work} work
   * @returns {boolean} False if the user would rather keep what could not be saved.
   */
  open(work) {
    const question = "This browser could not save your scene. Leave it, and lose the changes?";
    if (this.isUnsaved && !confirm(question)) return false;
    [this.work, this.isUnsaved] = [work, false];
    this.editor.open(work.text);
    // The editor has one kind of line end, and offsets must be into its text.
    work.text = this.editor.text;
    this.figure.open(work);
    this.#listFiles();
    return true;
  }

  /** Called when another tab has saved. If it was this scene, each tab goes on with its own. */
  keepOwnVersion() {
    if (this.work.isOvertaken) this.#record(this.work.saveAside());
  }

  /**
   * A file that the scene asks for is just supplied. Any other scene file is opened, and any other
   * mesh or table is drawn: by itself, if the open scene is only an example.
   * @param {Files} files
   */
  async receive(files) {
    if (files.size === 0) return;
    const { work, figure } = this;
    const strangers = [...files.keys()].filter((it) => !figure.reads(it) && !work.files.has(it));
    const [scene] = [...files].filter(([it]) => strangers.includes(it) && /\.scene$/i.test(it));
    const uses = scene ? [] : await Promise.all(strangers.map((name) => ask("use_file", { name })));
    const statements = uses.flatMap((use) => use?.statement ?? []);
    if (scene) {
      const [name, text] = [scene[0], textOf(scene[1])];
      if (text === null)
        return warn(`${name} is neither UTF-8 nor UTF-16. Save it as one of those.`);
      if (!this.#openNew(text)) return;
      files.delete(name);
    } else if (
      statements.length &&
      !work.id &&
      !this.isUnsaved &&
      strangers.length === files.size
    ) {
      this.#openNew("");
    }
    for (const [name, bytes] of files) this.work.files.set(name, bytes);
    if (statements.length > 0) this.editor.append(statements);
    await this.#filesChanged();
    if (!scene && statements.length === 0 && strangers.length > 0) {
      tell(`The scene can now read ${strangers.join(", ")}.`);
    }
  }

  /** @param {string} text */
  #openNew(text) {
    if (!this.open(new Work({ text, files: new Map() }))) return false;
    history.pushState(null, "", location.pathname + location.search);
    return true;
  }

  /** They are listed only once they would survive a reload. */
  async #filesChanged() {
    this.figure.update(this.work);
    await this.#save();
    this.#listFiles();
  }

  #listFiles() {
    listFiles(this.work.files, (name) => {
      this.work.files.delete(name);
      this.#filesChanged();
    });
  }

  #save() {
    return this.#record(this.work.save());
  }

  /** @param {Promise<void>} saving */
  async #record(saving) {
    const { work } = this;
    // A reload now comes back here, and not to the example or link that this began as.
    if (work.id && history.state?.id !== work.id) {
      history.replaceState({ id: work.id }, "", location.pathname + location.search);
    }
    const refusal = await saving.then(() => null, messageOf);
    if (refusal !== null && !this.isUnsaved) {
      warn(`This browser will not save your work, so download it before you leave. ${refusal}`);
    }
    if (work === this.work) this.isUnsaved = refusal !== null;
  }
}
