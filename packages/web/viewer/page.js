// A whole page that shows a scene's picture, view line and messages while another program edits it.

import { copy, element, setMessages, setText } from "./dom.js";
import { Pane } from "./pane.js";

/** @import { Host, Theme } from "./pane.js" */

/** @typedef {"compiling" | "idle" | "disconnected"} CompilerState */
/** @typedef {{ name: string, error: string | null, view: string | null }} Scene */

const DISCONNECTED = "Disconnected\nThis page will carry on when scenec preview runs again.";
const COPIED_MS = 1200;

const MARKUP = `
<header>
  <div id="scene">
    <span id="status" role="img" aria-label="Connecting"></span>
    <h1 id="name"></h1>
    <span id="size"></span>
  </div>
  <div id="zooms" class="group" role="group" aria-label="Zoom"></div>
  <div class="group" role="group" aria-label="Theme">
    <button id="light">Light</button>
    <button id="dark">Dark</button>
  </div>
</header>
<main id="pane"></main>
<pre id="warnings" role="status" tabindex="0" hidden></pre>
<footer>
  <div class="group" id="view-line">
    <code id="view"></code>
    <button id="use" title="Write this line into the scene" disabled>Use</button>
    <button id="copy" title="Copy this line, to paste into the scene" disabled>Copy</button>
    <button id="reset" title="Back to the scene's own view, fitted (Esc)" disabled>Reset</button>
  </div>
  <p id="mouse-help">Drag to turn · Shift-drag to move · Scroll to zoom</p>
  <p id="touch-help">Drag to turn · Two fingers move and zoom</p>
</footer>`;

export class PreviewPage {
  #pane;
  /** @type {Scene} */
  #scene = { name: "", error: null, view: null };
  /** @type {CompilerState} */
  #compiler = "compiling";
  /** @type {(() => void)[]} Called once no picture is still to come. */
  #waiting = [];

  /**
   * @param {HTMLElement} body
   * @param {{ draw: Host["draw"], useView?: (statement: string) => void }} host `useView` writes a
   *   `view` statement into the scene.
   */
  constructor(body, { draw, useView }) {
    body.insertAdjacentHTML("afterbegin", MARKUP);
    this.#pane = new Pane(
      { stage: element("pane"), zoom: element("zooms"), keys: document.documentElement },
      { draw, changed: () => this.#showState() },
    );
    element("light").onclick = () => this.setTheme("light");
    element("dark").onclick = () => this.setTheme("dark");
    element("use").hidden = !useView;
    element("use").onclick = () => this.#settledView().then(useView);
    element("copy").onclick = () => this.#copyView();
    element("reset").onclick = () => this.#pane.reset();
    this.setTheme(matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  }

  /** @param {Scene} scene As it was last compiled. */
  setScene(scene) {
    // A turn is measured from the scene's view, so it ends when a new one is pasted in.
    const hasNewView = scene.view !== this.#scene.view;
    this.#scene = scene;
    this.#pane.name = scene.name;
    if (hasNewView) this.#pane.viewer.reset();
    else this.#pane.viewer.redraw();
  }

  /** @param {CompilerState} state */
  setCompiler(state) {
    this.#compiler = state;
    this.#showState();
  }

  /** @param {Theme} theme */
  setTheme(theme) {
    for (const id of ["light", "dark"]) element(id).ariaPressed = String(id === theme);
    this.#pane.setTheme(theme);
  }

  /**
   * Waits for a picture that is still coming, so that it never takes a view from mid-drag.
   * @returns {Promise<string>}
   */
  #settledView() {
    return new Promise((resolve) => {
      this.#waiting.push(() => resolve(this.#pane.viewer.picture?.view ?? ""));
      this.#showState();
    });
  }

  async #copyView() {
    const copied = await copy(this.#settledView());
    if (!copied) getSelection()?.selectAllChildren(element("view"));
    setText(element("copy"), copied ? "Copied" : "Refused");
    setTimeout(() => setText(element("copy"), "Copy"), COPIED_MS);
  }

  /** Brings all but the picture itself up to date. */
  #showState() {
    const { viewer, isUntouched } = this.#pane;
    const [shown, lost] = [viewer.picture, this.#compiler === "disconnected"];
    setText(element("name"), this.#scene.name);
    setText(element("size"), shown ? `${shown.width} × ${shown.height}` : "");
    setText(element("view"), shown?.view ?? "");
    setMessages(element("error"), lost ? [DISCONNECTED] : [this.#scene.error, viewer.error]);
    setMessages(element("warnings"), shown?.warnings ?? []);

    const status = lost ? "disconnected" : element("error").hidden ? "live" : "broken";
    document.documentElement.dataset.status = status;
    element("status").title = element("status").ariaLabel = status;

    const disabled = { reset: isUntouched, use: !viewer.isTurned, copy: !shown };
    for (const [id, is] of Object.entries(disabled)) {
      // A disabled button would swallow the keys.
      if (is && document.activeElement === element(id)) element("stage").focus();
      element(id).toggleAttribute("disabled", is);
    }

    const busy = viewer.busy || this.#compiler === "compiling";
    element("stage").ariaBusy = String(busy);
    if (!busy) for (const resume of this.#waiting.splice(0)) resume();
  }
}
