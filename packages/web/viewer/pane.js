// A viewer with a stage of its own, on which the picture can be moved and zoomed as well as turned.

import { element, setText } from "./dom.js";
import { DEGREES_PER_PIXEL, followKeys, followPointers, ZOOM_STEP } from "./gestures.js";
import { Viewer } from "./viewer.js";
import { Viewport } from "./viewport.js";

/** @import { Answer, Picture, Request } from "./viewer.js" */

/** @typedef {"light" | "dark"} Theme */
/**
 * @typedef {object} Host
 * @property {(request: Request, theme: Theme) => Promise<Answer>} draw Draws the last good scene.
 * @property {(picture: Picture) => void} [shown]
 * @property {() => void} changed
 */

const STAGE = `
  <div id="stage" tabindex="0" role="application" aria-roledescription="figure" aria-busy="true"
      aria-label="The figure. Arrow keys turn it, or with Shift move it.">
    <img id="picture" alt="" draggable="false" hidden>
  </div>
  <p id="busy">Drawing…</p>
  <pre id="error" role="alert" tabindex="0" hidden></pre>`;

const ZOOM = `
  <button id="zoom-out" aria-label="Zoom out" title="Zoom out (−)">−</button>
  <button id="zoom" title="Switch between fitted and actual size (0)">100%</button>
  <button id="zoom-in" aria-label="Zoom in" title="Zoom in (+)">+</button>`;

export class Pane {
  /** What to call a picture that has no title. */
  name = "";
  /** @type {Theme} */
  theme = "light";
  #host;
  #image;

  /**
   * @param {{ stage: HTMLElement, zoom: HTMLElement, keys: HTMLElement }} places Where to put the
   *   stage and the zoom's buttons, and where the focus must be for keys to count.
   * @param {Host} host
   */
  constructor(places, host) {
    this.#host = host;
    places.stage.classList.add("pane");
    places.stage.insertAdjacentHTML("afterbegin", STAGE);
    places.zoom.innerHTML = ZOOM;
    this.#image = /** @type {HTMLImageElement} */ (element("picture"));
    const viewport = new Viewport(element("stage"), this.#image, () => this.#changed());
    this.viewport = viewport;
    this.viewer = new Viewer({
      draw: (request) => host.draw(request, this.theme),
      show: (picture) => this.#show(picture),
      changed: () => this.#changed(),
    });
    followPointers(element("stage"), this);
    followKeys(places.keys, this);
    element("zoom-in").onclick = () => viewport.zoomBy(ZOOM_STEP);
    element("zoom-out").onclick = () => viewport.zoomBy(1 / ZOOM_STEP);
    element("zoom").onclick = () => viewport.switchBetweenFittedAndActualSize();
  }

  get isUntouched() {
    return !this.viewer.isTurned && this.viewport.fitted;
  }

  /** @param {number} right @param {number} down */
  turnBy(right, down) {
    // A drag moves a figure that it cannot turn.
    if (this.viewer.picture?.turns !== false) this.viewer.turnBy(right, down);
    else this.viewport.panBy({ x: right / DEGREES_PER_PIXEL, y: down / DEGREES_PER_PIXEL });
  }

  /** @param {boolean} held */
  hold(held) {
    this.viewport.hold(held);
    this.viewer.hold(held);
  }

  reset() {
    this.viewport.fit();
    this.viewer.reset();
  }

  /** Empties the stage, for another scene. */
  clear() {
    this.#image.hidden = true;
    this.viewer.picture = null;
    this.reset();
  }

  /** @param {Theme} theme It is the whole page's. */
  setTheme(theme) {
    document.documentElement.dataset.theme = this.theme = theme;
    this.viewer.redraw();
  }

  #changed() {
    setText(element("zoom"), `${Math.round(this.viewport.zoom * 100)}%`);
    this.#host.changed();
  }

  /** @param {Picture} picture */
  async #show(picture) {
    // Loaded aside first, so that picture and size change together with no blank frame.
    const loading = new Image();
    await new Promise((resolve, reject) => {
      loading.onload = resolve;
      loading.onerror = reject;
      loading.src = URL.createObjectURL(new Blob([picture.svg], { type: "image/svg+xml" }));
    });
    const old = this.#image.src;
    this.#image.src = loading.src;
    this.#image.alt = picture.title ?? this.name;
    this.#image.hidden = false;
    URL.revokeObjectURL(old);
    this.viewport.resize(picture);
    this.#host.shown?.(picture);
  }
}
