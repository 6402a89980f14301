// Shows a scene's picture, view line and messages. It knows nothing of where pictures come from.

import { followKeys, followPointers, ZOOM_STEP } from "./gestures.js";
import { Viewport } from "./viewport.js";

/** @typedef {{ right: number, down: number }} Turn Degrees away from the scene's own view. */
/** @typedef {"light" | "dark"} Theme */
/** @typedef {"compiling" | "idle" | "disconnected"} CompilerState */
/** @typedef {{ name: string, error: string | null, view: string | null }} Scene */
/**
 * @typedef {object} Picture
 * @property {string} svg
 * @property {string} view The statement that gives this picture.
 * @property {string | null} title
 * @property {number} width
 * @property {number} height
 * @property {string[]} warnings
 */
/**
 * @typedef {(Picture | { error?: string }) & { overshoot?: Turn }} Answer
 * A picture, or why the scene cannot be seen from there, or nothing while no scene has compiled.
 * The overshoot is the part of the turn that went on past where the view stops.
 */

const DISCONNECTED = "Disconnected\nThis page will carry on when scenec preview runs again.";
const COPIED_MS = 1200;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Leaves the same text alone, so that it stays selected and is not read out again. */
function setText(/** @type {string} */ id, /** @type {string} */ text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export class Viewer {
  #image = /** @type {HTMLImageElement} */ (element("picture"));
  viewport = new Viewport(element("stage"), this.#image, () => this.#showState());
  #draw;
  /** @type {Scene} */
  #scene = { name: "", error: null, view: null };
  /** @type {CompilerState} */
  #compiler = "compiling";
  /** @type {Theme} */
  #theme = "light";
  /** @type {Turn} */
  #turn = { right: 0, down: 0 };
  /** @type {Picture | null} The one on show. */
  #shown = null;
  #viewError = "";
  #drawing = false;
  #outdated = false;
  /** @type {(() => void)[]} Called once no picture is still to come. */
  #waiting = [];

  /** @param {(turn: Turn, theme: Theme) => Promise<Answer>} draw Draws the last good scene. */
  constructor(draw) {
    this.#draw = draw;
    const { viewport } = this;
    followPointers(element("stage"), this);
    followKeys(document.documentElement, this);
    element("zoom-in").onclick = () => viewport.zoomBy(ZOOM_STEP);
    element("zoom-out").onclick = () => viewport.zoomBy(1 / ZOOM_STEP);
    element("zoom").onclick = () => viewport.switchBetweenFittedAndActualSize();
    element("light").onclick = () => this.#setTheme("light");
    element("dark").onclick = () => this.#setTheme("dark");
    element("copy").onclick = () => this.#copyView();
    element("reset").onclick = () => this.reset();
    this.#setTheme(matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  }

  /** @param {Scene} scene As it was last compiled. */
  setScene(scene) {
    // A turn is measured from the scene's view, so it ends when a new one is pasted in.
    if (scene.view !== this.#scene.view) this.#turn = { right: 0, down: 0 };
    this.#scene = scene;
    this.#redraw();
  }

  /** @param {CompilerState} state */
  setCompiler(state) {
    this.#compiler = state;
    this.#showState();
  }

  /** @param {number} right @param {number} down */
  turnBy(right, down) {
    this.#turn.right += right;
    this.#turn.down += down;
    this.#redraw();
  }

  reset() {
    // The button is about to be disabled, and would swallow the keys.
    if (document.activeElement === element("reset")) element("stage").focus();
    this.#turn = { right: 0, down: 0 };
    this.viewport.fit();
    this.#redraw();
  }

  /** @param {Theme} theme */
  #setTheme(theme) {
    document.documentElement.dataset.theme = this.#theme = theme;
    for (const id of ["light", "dark"]) element(id).ariaPressed = String(id === theme);
    this.#redraw();
  }

  /** Keeps one request in flight, always for the newest turn, so a slow scene builds no queue. */
  async #redraw() {
    this.#outdated = true;
    if (this.#drawing) return;
    this.#drawing = true;
    while (this.#outdated) {
      this.#outdated = false;
      this.#showState();
      const turn = this.#turn;
      try {
        const answer = await this.#draw({ ...turn }, this.#theme);
        // Taken off, so that dragging back answers at once.
        turn.right -= answer.overshoot?.right ?? 0;
        turn.down -= answer.overshoot?.down ?? 0;
        if ("svg" in answer) await this.#showPicture(answer);
        else this.#viewError = answer.error ?? "";
      } catch (error) {
        this.#viewError = `The picture did not arrive\n${error instanceof Error ? error : ""}`;
      }
    }
    this.#drawing = false;
    this.#showState();
  }

  /** @param {Picture} picture */
  async #showPicture(picture) {
    // Loaded aside first, so that picture and size change together with no blank frame.
    const loading = new Image();
    await new Promise((resolve, reject) => {
      loading.onload = resolve;
      loading.onerror = reject;
      loading.src = URL.createObjectURL(new Blob([picture.svg], { type: "image/svg+xml" }));
    });
    const old = this.#image.src;
    this.#image.src = loading.src;
    this.#image.alt = picture.title ?? this.#scene.name;
    this.#image.hidden = false;
    URL.revokeObjectURL(old);
    this.#shown = picture;
    this.#viewError = "";
    this.viewport.resize(picture);
  }

  /** Waits for a picture that is still coming, so that it never takes a view from mid-drag. */
  async #copyView() {
    /** @type {Promise<Blob>} */
    const line = new Promise((resolve) => {
      this.#waiting.push(() =>
        resolve(new Blob([this.#shown?.view ?? ""], { type: "text/plain" })),
      );
    });
    this.#showState();
    try {
      // Begun within the click, since a browser may refuse the clipboard later.
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": line })]);
      setText("copy", "Copied");
    } catch {
      getSelection()?.selectAllChildren(element("view"));
      setText("copy", "Refused");
    }
    setTimeout(() => setText("copy", "Copy"), COPIED_MS);
  }

  /** Brings all but the picture itself up to date. */
  #showState() {
    const [shown, lost] = [this.#shown, this.#compiler === "disconnected"];
    const errors = lost ? [DISCONNECTED] : [this.#scene.error, this.#viewError].filter(Boolean);
    setText("name", this.#scene.name);
    setText("size", shown ? `${shown.width} × ${shown.height}` : "");
    setText("view", shown?.view ?? "");
    setText("zoom", `${Math.round(this.viewport.zoom * 100)}%`);
    for (const [id, messages] of Object.entries({ error: errors, warnings: shown?.warnings })) {
      setText(id, messages?.join("\n\n") ?? "");
      element(id).hidden = !messages?.length;
    }

    const status = lost ? "disconnected" : errors.length ? "broken" : "live";
    document.documentElement.dataset.status = status;
    element("status").title = element("status").ariaLabel = status;

    const untouched = !this.#turn.right && !this.#turn.down && this.viewport.fitted;
    element("reset").toggleAttribute("disabled", untouched);
    element("copy").toggleAttribute("disabled", !shown);

    const busy = this.#drawing || this.#compiler === "compiling";
    element("stage").ariaBusy = String(busy);
    if (!busy) for (const resume of this.#waiting.splice(0)) resume();
  }
}
