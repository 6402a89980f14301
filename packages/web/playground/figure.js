// The figure beside the text. It follows each edit, and a turn of it is written into the text.

import { element, messageOf, setMessages, setText } from "../viewer/dom.js";
import { answerOf } from "../viewer/module.js";
import { Pane } from "../viewer/pane.js";
import { ask, nameOf, newCompiler, withFiles } from "./language.js";
import { tell } from "./parts.js";
import { showProblems } from "./problems.js";

/** @import { Scene } from "../core/compiler.js" */
/** @import { Diagnostic } from "../core/types.js" */
/** @import { Theme } from "../viewer/pane.js" */
/** @import { Answer, Picture, Request } from "../viewer/viewer.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Contents } from "./link.js" */

/** A line is wrong for most of the time that it is being typed, so errors wait for a pause. */
const PAUSE_MS = 600;
/** And this much more for someone who is choosing from a list, and knows that it is unfinished. */
const CHOOSING_MS = 2000;
/** In a drag. Rewriting, colouring and saving the text for every frame would cost frames. */
const REWRITE_MS = 100;
/** When a figure has taken this long, there is a button to give it up. */
const PATIENCE_MS = 1500;
/** The page itself parses a picture, and a much larger one would freeze it for seconds. */
const MOST_SVG_CHARACTERS = 8_000_000;
const TOO_LARGE = "Too detailed to show here\nThe figure compiles, and can be downloaded.";
const STOPPED = "Stopped\nThe next edit starts again.";
const UNTURNED = { right: 0, down: 0, draft: false };

export class Figure {
  #compiler = newCompiler();
  #pane;
  #editor;
  #titled;
  /** @type {Contents} As it was last edited. A turn rewrites this text, and not its own result. */
  #contents = { text: "", files: new Map() };
  /** @type {{ scene: Scene, contents: Contents, view: string } | null} The last that was drawn. */
  #good = null;
  /** @type {{ answer: Answer, theme: Theme } | null} Its first picture, until that is on show. */
  #first = null;
  /** @type {Promise<void> | null} */
  #compiling = null;
  /** Why there is no figure, if that is no fault of the scene's. */
  #trouble = "";
  /** The view that the text has, or is about to have. */
  #view = "";
  /** @type {WeakMap<Answer, Contents>} */
  #askedUnder = new WeakMap();
  /** @type {{ view: string, contents: Contents } | null} The latest, while the text catches up. */
  #unwritten = null;
  #timers = { errors: 0, patience: 0 };
  /** @type {string[]} The files that the scene asked for, found or not. */
  #read = [];

  /** @param {Editor} editor @param {(title: string | null) => void} titled */
  constructor(editor, titled) {
    this.#editor = editor;
    this.#titled = titled;
    const section = element("figure");
    this.#pane = new Pane(
      { stage: section, zoom: element("zooms"), keys: section },
      {
        draw: (request, theme) => this.#draw(request, theme),
        shown: (picture) => this.#follow(picture),
        changed: () => this.#showState(),
      },
    );
    this.#pane.name = "The figure";
    section.addEventListener("pointerdown", () => editor.beginTurn(), true);
    section.addEventListener("keydown", (event) => this.#pressed(event), true);
    element("reset").onclick = () => this.#pane.reset();
    element("stop").onclick = () => this.#stop();
  }

  get theme() {
    return this.#pane.theme;
  }

  set theme(theme) {
    this.#pane.setTheme(theme);
  }

  /** Shows another scene. @param {Contents} contents */
  open(contents) {
    this.#good = null;
    this.#pane.clear();
    showProblems([], this.#editor);
    this.#start(contents, 0);
  }

  /** Follows an edit. @param {Contents} contents */
  update(contents) {
    this.#start(contents, PAUSE_MS);
  }

  /** Whether the scene asked for a file. @param {string} name */
  reads(name) {
    return this.#read.some((path) => nameOf(path) === name);
  }

  /** Resolves when the newest text has been compiled. */
  async settled() {
    while (this.#compiling) await this.#compiling;
  }

  /** @param {Contents} contents @param {number} pause */
  #start({ text, files }, pause) {
    const contents = { text, files: new Map(files) };
    [this.#contents, this.#trouble] = [contents, ""];
    clearTimeout(this.#timers.errors);
    const finish = (/** @type {string} */ trouble) => {
      if (contents !== this.#contents) return;
      [this.#compiling, this.#trouble] = [null, trouble || this.#trouble];
      this.#showState();
    };
    this.#compiling = this.#compile(contents, pause).then(
      () => finish(""),
      (error) => finish(`The compiler did not start\n${messageOf(error)}`),
    );
    this.#showState();
  }

  /**
   * The first request ends whatever the worker was doing for an older text.
   * @param {Contents} contents
   * @param {number} pause
   */
  async #compile(contents, pause) {
    const { theme } = this;
    const scene = await this.#compiler.evaluate(contents.text, withFiles(contents.files));
    if (contents !== this.#contents) return;
    const reply = await scene.call("turn", { ...UNTURNED, theme });
    if (contents !== this.#contents || reply.cancelled) return;
    this.#read = scene.read;
    if (!reply.ok) {
      return this.#reportAfter(pause, reply.errors);
    }
    this.#good = { scene, contents, view: reply.view };
    this.#first = { answer: answerOf(reply), theme };
    this.#view = reply.view;
    this.#report(scene.warnings);
    this.#titled(reply.title);
    this.#pane.viewer.reset();
  }

  /** @param {number} pause @param {Diagnostic[]} errors */
  #reportAfter(pause, errors) {
    const report = () => this.#report(errors);
    this.#timers.errors = window.setTimeout(() => {
      if (this.#editor.isCompleting) this.#timers.errors = window.setTimeout(report, CHOOSING_MS);
      else report();
    }, pause);
  }

  /** @param {Diagnostic[]} diagnostics */
  #report(diagnostics) {
    showProblems(diagnostics, this.#editor);
    const isBroken = diagnostics.some(({ severity }) => severity === "error");
    element("figure").classList.toggle("stale", isBroken);
  }

  /** @param {Request} request @param {Theme} theme @returns {Promise<Answer>} */
  async #draw(request, theme) {
    const good = this.#good;
    // A request now would cancel the edit's. If that compiles, the viewer asks afresh.
    await this.settled();
    if (!good || good !== this.#good || this.#trouble) return {};
    const [first, contents] = [this.#first, this.#contents];
    this.#first = null;
    const answer =
      first?.theme === theme && !request.right && !request.down
        ? first.answer
        : answerOf(await good.scene.call("turn", { ...request, theme }));
    this.#askedUnder.set(answer, contents);
    return "svg" in answer && answer.svg.length > MOST_SVG_CHARACTERS
      ? { error: TOO_LARGE }
      : answer;
  }

  /** @param {Picture} picture */
  async #follow(picture) {
    const contents = this.#contents;
    // A picture that was asked for before an edit must not undo it.
    if (this.#askedUnder.get(picture) !== contents || picture.view === this.#view) return;
    this.#view = picture.view;
    const isWriting = this.#unwritten !== null;
    this.#unwritten = { view: picture.view, contents };
    if (isWriting) return;
    for (let written; written !== this.#unwritten; ) {
      written = this.#unwritten;
      await this.#writeView(written);
      if (this.#pane.viewer.held) await new Promise((resume) => setTimeout(resume, REWRITE_MS));
    }
    this.#unwritten = null;
    this.#showState();
  }

  /** @param {{ view: string, contents: Contents }} turned */
  async #writeView({ view, contents }) {
    const source = contents.text;
    const edit = await ask("set_view", { source, statement: view, ...withFiles(contents.files) });
    if (!edit?.ok || contents !== this.#contents) return;
    // Back where it began, the line is as its author wrote it.
    const isOwn = view === this.#good?.view && contents === this.#good.contents;
    if (edit.other_file) tell(`The view is set in ${edit.other_file}, so this turn is not kept.`);
    else this.#editor.turnTo(isOwn ? source : edit.text);
  }

  /** @param {KeyboardEvent} event */
  #pressed({ key, repeat, ctrlKey, metaKey, shiftKey }) {
    if (!repeat) this.#editor.beginTurn();
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey) this.#editor.undo();
  }

  #stop() {
    this.#trouble = STOPPED;
    this.#compiler.cancel();
    element("stage").focus();
  }

  #showState() {
    const { viewer, isUntouched } = this.#pane;
    const { picture } = viewer;
    const busy = viewer.busy || this.#compiling !== null || this.#unwritten !== null;
    element("stage").ariaBusy = String(busy);
    setMessages(element("error"), [this.#trouble || viewer.error]);
    setText(element("size"), picture ? `${picture.width} × ${picture.height}` : "");
    setText(element("hint"), !picture ? "" : picture.turns ? "Drag to turn" : "Drag to move");
    if (isUntouched && document.activeElement === element("reset")) element("stage").focus();
    element("reset-group").hidden = isUntouched;

    if (busy && !viewer.held) {
      const offer = () => element("stop-group").removeAttribute("hidden");
      this.#timers.patience ||= window.setTimeout(offer, PATIENCE_MS);
    } else {
      clearTimeout(this.#timers.patience);
      this.#timers.patience = 0;
      element("stop-group").hidden = true;
    }
  }
}
